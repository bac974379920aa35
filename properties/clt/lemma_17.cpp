#include <sgdcheck/fixtures/error_sums.hpp>
#include <sgdcheck/fixtures/sample_ends.hpp>
#include <sgdcheck/fixtures/wells.hpp>
#include <sgdcheck/optimizers/linearised.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

/// The largest R_n on F = x²/2 without noise, for η_n = (n + 10⁶)^-0.6, until D_n < D_1/1000.
Real noise_free_error(Case& draw, Context& use, const Real& beta, const Real& theta) {
  const ErrorTracker tracker(use, {draw.number(1), ratio(3, 5), 1'000'000}, beta, {0});
  const Vector end = run_recursion(tracker.start({theta}).flattened(), 15'000,
                                   [&](const Vector& state, const Real& n) {
                                     const TrackedPath from = tracker.unflatten(state);
                                     return tracker.step(from, from.iterate.x, {0}, n).flattened();
                                   });
  return tracker.unflatten(end).sums.largest_R;
}

// Without noise P(E_n) is 0 or 1. The momentum is one that (3.1) allows.
Statement printed_for_any_eps(Case& draw, Context& use) {
  const Real beta = draw.real("beta", right_open(0, ratio(1, 3)));
  const Real theta = draw.real("theta", left_open(0, 20));
  return noise_free_error(draw, use, beta, theta) <= square(theta);
}

const Registered as_printed{{
    .id = "clt/lemma-17/as-printed",
    .source = bonnerjee_han_wu("Lemma 17"),
    .statement = "on F = x^2/2 without noise and with m = 1e6, R_n <= eps for all n if "
                 "theta_1^2 = eps, however large eps is",
    .evidence = Evidence::numeric,
    .expected = Expectation::refuted,
    .known_cases = {{{"beta", "1/4"}, {"theta", "10"}}},
    .check = printed_for_any_eps,
}};

// G_n is no martingale: its part −2βΣ⟨θ, v⟩ tends to −βD_1, however small the steps are.
Statement tends_to_the_drift(Case& draw, Context& use) {
  const Real beta = draw.real("beta", closed(ratio(1, 5), ratio(1, 2)));
  const Real theta = draw.real("theta", closed(1, 20));
  return near(noise_free_error(draw, use, beta, theta), square(beta * square(theta)));
}

const Registered limit{{
    .id = "clt/lemma-17/noise-free-limit",
    .source = bonnerjee_han_wu("Lemma 17, without noise"),
    .statement = "on F = x^2/2 without noise, the largest R_n tends to beta^2*D_1^2 as m grows",
    .evidence = Evidence::numeric,
    .cases = 6,
    .resolution = 0.02,
    .check = tends_to_the_drift,
}};

// Paths start on the boundary of U₁. The 10m steps carry over 80% of Ση_n².
Statement errors_stay_small(Case& draw, Context& use) {
  static const Problem parabola(
      1, 1, [](const Vector& x, const Vector& xi) { return square(x[0]) / 2 - xi[0] * x[0]; });
  const Real delta = ratio(1, 20);
  const Real beta = draw.real("beta", closed(ratio(1, 10), ratio(1, 2)));
  const Schedule eta{draw.number(1), draw.real("alpha", closed(ratio(9, 10), 1)), 1000};
  const auto share = [&](const Problem& problem, const Vector& a, const Real& eps) {
    const Process paths =
        ErrorTracker(use, eta, beta, a).process(problem, use(gaussian()), {a[0] + sqrt(eps)}, 1);
    return share_with_small_errors(sample_ends(draw, use, paths, 10'000), eps);
  };
  // On W1, U lies within γ = 1/2 of the minimum for ε ≤ 1/32.
  const Vector& a = w1().minima[draw.pick("minimum", {"-2", "1"})];
  const Real eps = draw.real("eps", closed(ratio(1, 50), ratio(1, 32)));
  return (share(w1(), a, eps) >= 1 - delta).named("on W1") &&
         (share(parabola, {0}, 1 / (2 * square(beta))) >= 1 - delta).named("beta^2*eps = 1/2") &&
         (share(parabola, {0}, 2 / square(beta)) <= delta).named("not for beta^2*eps = 2");
}

const Registered corrected{{
    .id = "clt/lemma-17",
    .source = bonnerjee_han_wu("Lemma 17, corrected"),
    .statement =
        "from rest in U_1, with beta^2*eps < 1 and m = 1000, P(E_n) >= 0.95 up to n = 10m, "
        "on W1 and on x^2/2; with beta^2*eps = 2 it is below 0.05",
    .evidence = Evidence::statistical,
    .rests_on = {"clt/c.15", "clt/lemma-16/1", "clt/lemma-16/2"},
    .cases = 2,
    .samples = 768,
    .check = errors_stay_small,
}};

}  // namespace
}  // namespace sgdcheck
