// The functions of real.hpp that look at a number's interval.
#include <sgdcheck/engine/numbers/precision.hpp>
#include <sgdcheck/engine/numbers/representation.hpp>

namespace sgdcheck {
namespace {

using Rep = Representation;

}  // namespace

Real recentred(const Real& a, const Real& radius) {
  Ball ball = Rep::ball(a);
  if (arf_is_finite(arb_midref(ball.arb)) != 0) {
    arb_get_mag(arb_radref(ball.arb), Rep::ball(radius).arb);
  }
  return Rep::make(std::move(ball));
}

Real radius_of(const Real& a) {
  Ball ball = Rep::ball(a);
  arb_get_rad_arb(ball.arb, ball.arb);
  return Rep::make(std::move(ball));
}

bool lies_inside(const Real& inner, const Real& outer) {
  const Ball in = Rep::ball(inner);
  const Ball out = Rep::ball(outer);
  return in.is_known() && out.is_known() && arb_contains_interior(out.arb, in.arb) != 0;
}

Real sqrt_of_nonnegative(const Real& a) {
  if (a.is_symbolic() || compare(a, 0) != Order::tied) {
    return sqrt(a);
  }
  Ball most = Rep::ball(a);
  arb_sqrtpos(most.arb, most.arb, precision().bits);
  Real root = Rep::make(std::move(most));
  if (a.arithmetic() != Arithmetic::floating) {
    return root;
  }
  // Around the best guess, by which `near` judges.
  return Rep::make(
      floating_union({std::sqrt(std::max(a.to_double(), 0.0)), 0}, Rep::floating(root)));
}

int agreeing_digits(const Real& a, const Real& b) {
  const Ball left = Rep::ball(a);
  const Ball right = Rep::ball(b);
  Ball gap = ball_binary(Op::subtract, left, right);
  const Ball& scale = arb_contains_zero(left.arb) != 0 ? right : left;
  if (arb_contains_zero(scale.arb) == 0) {
    gap = ball_binary(Op::divide, gap, scale);
  }
  if (!gap.is_known()) {
    return 0;
  }
  arb_get_mag(arb_radref(gap.arb), gap.arb);
  const double bits = mag_is_zero(arb_radref(gap.arb)) != 0
                          ? most_bits
                          : -fmpz_get_d(MAG_EXPREF(arb_radref(gap.arb)));
  return static_cast<int>(std::clamp<double>(bits, 0, precision().bits) * std::log10(2.0));
}

}  // namespace sgdcheck
