#pragma once

#include <boost/multiprecision/gmp.hpp>
#include <boost/multiprecision/mpfr.hpp>

#include <sgdcheck/engine/numbers/ball.hpp>
#include <sgdcheck/engine/numbers/real.hpp>

// The numbers behind Real. Internal to the engine: it is slow to compile.
namespace sgdcheck {

// Without expression templates, which dangle behind `auto`. With fixed precisions, because the
// variable one is a global in Boost 1.74.
namespace mp = boost::multiprecision;
using Integer = mp::number<mp::gmp_int, mp::et_off>;
using Rational = mp::number<mp::gmp_rational, mp::et_off>;
template <unsigned digits>
using Float = mp::number<mp::mpfr_float_backend<digits, mp::allocate_stack>, mp::et_off>;
using Precise = Float<300>;

using FloatingBall = Ball<double, double>;
using PreciseBall = Ball<Precise, Float<15>>;

struct Representation {
  /// A rational of more bits than this becomes `precise`, which bounds time and memory.
  static constexpr std::size_t max_exact_bits = std::size_t{1} << 18;
  /// Integers below this are held in a double.
  static constexpr double small_limit = 0x1p53;

  static Real make(Rational value);
  static Real make(const PreciseBall& ball);
  static Real make(const FloatingBall& ball) { return Real::floating(ball.value, ball.error); }
  static Real make(Term term);
  static Real make_small(double integer) {
    Real result;
    result.value_ = integer + 0.0;  // Turns -0 into 0.
    return result;
  }

  /// Whether `a` is a double or a small integer, and `inline_ball` is all of it.
  static bool is_inline(const Real& a) { return !a.payload_; }
  static FloatingBall inline_ball(const Real& a) { return {a.value_, a.error_}; }

  /// The rational behind an exact number; `storage` holds it if `a` does not.
  static const Rational& rational(const Real& a, std::optional<Rational>& storage);
  static Rational rational(const Real& a);
  static PreciseBall precise(const Real& a);
  static FloatingBall floating(const Real& a);
};

std::size_t bits(const Rational& value);

}  // namespace sgdcheck
