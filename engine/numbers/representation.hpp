#pragma once

#include <sgdcheck/engine/numbers/algebraic.hpp>
#include <sgdcheck/engine/numbers/real.hpp>

// The numbers behind Real. Internal to the engine: it is slow to compile.
namespace sgdcheck {

struct Representation {
  /// Integers below this are held in a double.
  static constexpr double small_limit = 0x1p53;

  /// What a `precise` Real holds.
  struct Enclosed {
    Ball ball;
    std::optional<Algebraic> exact;
  };

  static Real make(Rational value);
  static Real make(Ball ball);
  static Real make(const Algebraic& value);
  static Real make(const Floating& value) { return Real::floating(value.value, value.error); }
  static Real make(Term term);
  static Real make_small(double integer) {
    Real result;
    result.value_ = integer + 0.0;  // Turns -0 into 0.
    return result;
  }

  /// Whether `a` is a double or a small integer, and `inline_value` is all of it.
  static bool is_inline(const Real& a) { return !a.payload_; }
  static Floating inline_value(const Real& a) { return {a.value_, a.error_}; }
  /// Whether they are copies of one Real, and so one number however wide its interval.
  static bool are_copies(const Real& a, const Real& b) {
    return a.payload_ && a.payload_ == b.payload_;
  }

  // `storage` holds the result if `a` does not.
  static const Rational& rational(const Real& a, std::optional<Rational>& storage);
  static const Ball& ball(const Real& a, std::optional<Ball>& storage);

  static Rational rational(const Real& a);
  static Ball ball(const Real& a);
  static Floating floating(const Real& a);
  /// Empty unless `a` is a rational, or a root that was kept exact.
  static std::optional<Algebraic> algebraic(const Real& a);

 private:
  static Real make(Enclosed enclosed);
};

}  // namespace sgdcheck
