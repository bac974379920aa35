// Assumptions 2.1 to 2.4 do not give F a Hessian at its minima.
#include <sgdcheck/fixtures/edge_problems.hpp>
#include <sgdcheck/fixtures/paths.hpp>
#include <sgdcheck/fixtures/sample_ends.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

// F is strongly convex, so z_n = x_n/√η_n has bounded second moments. F' is positively homogeneous,
// so a step adds −η_n E F'(z) + O(1/n) to E z, and Σ η_n diverges: a limit law must have
// E F'(z) = 0. A centred normal is a mixture of pairs ±z, whose drifts all have one sign here.
Statement keeps_a_symmetric_law_centred(Case& draw, Context& use) {
  const Problem problem = kinked_well(draw.real("k", closed(1, 3)));
  const Real z = draw.positive("z");
  const Optimizer optimizer = use(sgd(constant_step(draw.positive("eta"))));
  const RandomField noise = [law = use(rademacher())](const Vector&) { return law.outcomes(1); };
  const Outcomes<Iterate> after =
      advance({{ratio(1, 2), optimizer.start({z})}, {ratio(1, 2), optimizer.start({-z})}},
              optimizer, noisy_gradient(problem.F(), noise), 1);
  return expectation(after, [](const Iterate& iterate) { return iterate.x[0]; }) == 0;
}

const Registered as_printed{{
    .id = "clt/theorem-1/as-printed/no-hessian",
    .source = bonnerjee_han_wu("Theorem 1"),
    .statement = "for F' = x on x > 0 and k^2*x on x < 0, a step of SGD keeps a symmetric law "
                 "centred, as it must if x_n/sqrt(eta_n) is to tend to a centred normal",
    .expected = Expectation::refuted,
    .rests_on = {"clt/assumptions/counterexamples"},
    .known_cases = {{{"k", "2"}, {"z", "1"}, {"eta", "1/10"}}},
    .check = keeps_a_symmetric_law_centred,
}};

// The density is proportional to exp(−2F): two half normals, of widths 1/√2 and 1/(k√2).
Statement is_a_two_piece_normal(Case& draw, Context& use) {
  const Real k = draw.real("k", closed(ratio(3, 2), 2));
  const Schedule eta = polynomial_step(draw.number(1), ratio(11, 20));
  constexpr std::size_t steps = 1000;
  const Samples ends = sample_ends(
      draw, use,
      chain(use(sgd(eta)), kinked_well(k).stochastic_gradient(use(gaussian())), start_at({0})),
      steps);
  const Samples z = whitened(ends, {0}, Matrix{{eta(steps)}});
  std::size_t positive = 0;
  for (const double value : z.coordinate(0)) {
    positive += value > 0 ? 1 : 0;
  }
  const Real right = 1 / sqrt(draw.number(2));
  const Real left = right / k;
  return near(proportion(positive, z.size()), right / (left + right)).named("P(z > 0)") &&
         near(mean(z.coordinate(0)), sqrt(2 / pi()) * (right - left), right).named("mean");
}

const Registered two_piece{{
    .id = "clt/theorem-1/two-piece-normal",
    .source = bonnerjee_han_wu("Theorem 1, without a Hessian"),
    .statement = "for F' = x on x > 0 and k^2*x on x < 0, x_n/sqrt(eta_n) is positive with "
                 "probability k/(1 + k) and has mean (1 - 1/k)/sqrt(pi), as under the density "
                 "proportional to exp(-2*F)",
    .evidence = Evidence::statistical,
    .cases = 2,
    .resolution = 0.05,
    .samples = 60'000,
    .check = is_a_two_piece_normal,
}};

}  // namespace
}  // namespace sgdcheck
