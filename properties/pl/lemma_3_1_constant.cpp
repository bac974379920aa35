// Random steps cannot notice a slack term of K being too large or too small. These identities tie
// every term to the display that it comes from.
#include <sgdcheck/properties/pl/lemma_3_1.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck::lemma_3_1 {
namespace {

Statement adds_up(Case& draw, Context& use) {
  const auto constant = [&](const std::string& name) { return draw.real(name, at_least(0)); };
  const ChartConstants c{.gamma = draw.positive("gamma"),
                         .delta = draw.positive("delta"),
                         .R = constant("R"),
                         .L = constant("L"),
                         .sigma = constant("sigma"),
                         .C1 = constant("C_Phi1"),
                         .C2 = constant("C_Phi2"),
                         .F1 = constant("C_f1"),
                         .F2 = constant("C_f2"),
                         .D1 = constant("C_D1"),
                         .D2 = constant("C_D2")};
  const Forms z{constant("|(Id - gamma*A)z|^2"), draw.real("<Az, z>", anywhere()),
                constant("|z|^2")};

  const Real errors = 2 * chart_error(use, c) + gradient_error(use, c) + 2 * noise_error(use, c);
  const Real pushed = square(c.gamma * c.C2);
  // The integral of (22) over [0, γ] for ‖z‖ = 1. It is affine in s, so the midpoint gives it.
  const Real swept = c.gamma * use(theory::excursion)(c.gamma / 2, c.C2, 1, c.F2, c.D2);
  const Real lost_in_26 = drift_error(use, c) + truncation_bias(use, c);
  const Real lost_in_28 = square(c.gamma) / 2 * c.C1 * c.C2 * (c.F2 + c.D2) * c.D2;
  return (K(use, c) == pushed * c.D1 + errors).named("K") &&
         (right_side(use, c, z) == z.contracted + pushed * noise_bound(use, c, z) + errors * z.zz)
             .named("the right side") &&
         (chart_error(use, c) == c.C1 * (c.F2 + c.D2) * swept).named("(23) from (21) and (22)") &&
         (gradient_error(use, c) == 2 * c.F1 * swept + square(c.gamma) * c.L * lost_in_26)
             .named("(27) from (24) and (26)") &&
         (noise_error(use, c) ==
          lost_in_28 + truncation_bias(use, c) * c.gamma *
                           use(theory::excursion)(c.gamma / 2, c.C2, 1, c.F2, 0))
             .named("(29) from (28)") &&
         (use(theory::noise_gain)(c.L, c.sigma, c.D1) == noise_bound(use, c, {0, c.L, 1}))
             .named("C_D2 from (vi)");
}

const Registered constant{{
    .id = "pl/lemma-3.1/constant",
    .source = kassing_kruse("end of the proof of Lemma 3.1"),
    .statement = "the corrected K is exactly what the constants of (23), (27) and (29) add up to, "
                 "and those are what the earlier displays integrate to",
    .evidence = Evidence::solver,
    .cases = 40,
    .check = adds_up,
}};

}  // namespace
}  // namespace sgdcheck::lemma_3_1
