#pragma once

#include <sgdcheck/engine/numbers/multiprecision.hpp>
// FLINT declares its conversions for GMP and MPFR only after their headers.
#include <arb.h>

#include <sgdcheck/engine/numbers/floating.hpp>

// Rigorous intervals, from Arb, at this thread's precision. Internal to the engine.
namespace sgdcheck {

void initialise(arb_struct* x);
void release(arb_struct* x);

/// An interval that encloses one number. One that is not finite encloses nothing: its number may
/// be out of range, or may not exist.
struct Ball {
  Owned<arb_struct, initialise, release> arb;
  /// The number certainly does not exist.
  bool is_undefined = false;

  static Ball undefined();
  static Ball unknown();
  static Ball of(const Rational& value);
  static Ball of(const Floating& value);

  Ball copy() const;
  bool is_known() const { return arb_is_finite(arb) != 0; }
  Floating to_floating() const;
};

Ball ball_unary(Op op, const Ball& a);
Ball ball_binary(Op op, const Ball& a, const Ball& b);
/// For an exponent whose parity an interval might lose.
Ball ball_power(const Ball& a, const Integer& exponent);
/// Encloses both.
Ball ball_union(const Ball& a, const Ball& b);
Order ball_compare(const Ball& a, const Ball& b);

}  // namespace sgdcheck
