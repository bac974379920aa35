// Lemma 3.1 asks for ‖A(θ)‖ ≤ L, and the proof of Lemma 5.1 applies it with the L of (A3).
#include <sgdcheck/fixtures/manifolds.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

/// f = Ly²/2 with Φ = (x + shear·y²/2, y), which has every property of Lemma 4.1.
Manifold sheared_line(Case& draw) {
  const Real L = draw.positive("L");
  const Real shear = draw.real("shear", closed(0, 1));
  return {
      .family = Family::valley,
      .f = SmoothFunction(2, [&](const Vector& x) { return L * square(x[1]) / 2; }),
      .chart = SmoothMap(2,
                         [&](const Vector& x) {
                           return Vector{x[0] + shear * square(x[1]) / 2, x[1]};
                         }),
      .theta_star = {0, 0},
      .tangent_dimension = 1,
      .normal_eigenvalues = {L},
      .length = 1,
      .constants =
          [L](const Real& /*radius*/) {
            return RegularConstants{L, L, 0};
          },
  };
}

Statement is_within_l(Case& draw, Context& /*use*/) {
  const Manifold m = sheared_line(draw);
  const Vector theta = draw_point(draw, m).theta;
  return squared_norm(m.A(theta) * m.direction(draw, "v")) <= square(m.top());
}

const Registered printed{{
    .id = "pl/lemma-5.1/norm-of-a/as-printed",
    .source = kassing_kruse("proof of Lemma 5.1"),
    .statement = "near a regular point |A(theta)| <= L, with the L of Definition 1.2",
    .expected = Expectation::refuted,
    .cases = 60,
    .known_cases = {{{"L", "1"}, {"shear", "1"}, {"distance/length", "1/8"}}},
    .check = is_within_l,
}};

Statement is_nearly_within_l(Case& draw, Context& /*use*/) {
  const Manifold m =
      draw.pick("chart", {"sheared", "curved"}) == 0 ? sheared_line(draw) : draw_manifold(draw);
  const auto [r, theta] = draw_point(draw, m);
  const Real epsilon = m.normal_dimension() * r;
  const Real bound = m.constants(r * m.length).L * (1 + epsilon) / (1 - epsilon);
  return squared_norm(m.A(theta) * m.direction(draw, "v")) <= square(bound);
}

const Registered corrected{{
    .id = "pl/lemma-5.1/norm-of-a",
    .source = kassing_kruse("proof of Lemma 5.1"),
    .statement =
        "|A(theta)| <= L*(1 + epsilon)/(1 - epsilon) where DPhi is within epsilon of DPhi(theta*)",
    .rests_on = {"pl/lemma-4.1/chart", "pl/lemma-4.1/ii"},
    .cases = 60,
    .check = is_nearly_within_l,
}};

}  // namespace
}  // namespace sgdcheck
