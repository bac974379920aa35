// On W1, where Assumption 2.2 holds with γ = 1/2. The printed claims get the choice of
// neighbourhoods that favours them most: the start is a itself, and U is all of B(a, γ).
#include <sgdcheck/fixtures/error_sums.hpp>
#include <sgdcheck/fixtures/sample_ends.hpp>
#include <sgdcheck/fixtures/wells.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_escape.hpp>

namespace sgdcheck {
namespace {

Real radius() { return ratio(1, 2); }
Real delta() { return ratio(1, 20); }
/// Within (3.1).
Real small_momentum(Case& draw) { return draw.real("beta", closed(0, ratio(1, 10))); }

Statement stays_at_any_critical_point(Case& draw, Context& use) {
  const Vector a{Vector{1, -2, 0}[draw.pick("a", {"1", "-2", "0"})]};
  const Schedule eta{draw.number(2), ratio(3, 4), 1000 * draw.integer("m/1000", 1, 10)};
  const ErrorTracker tracker(use, eta, small_momentum(draw), a);
  const Samples paths = sample_ends(draw, use, tracker.process(w1(), use(gaussian()), a, 0), 2000);
  return share_staying(paths, square(radius())) >= 1 - delta();
}

const Registered at_a_maximum{{
    .id = "clt/proposition-8/critical-point/as-printed",
    .source = bonnerjee_han_wu("Proposition 8"),
    .statement = "for large m, momentum SGD from rest at any critical point a of W1 stays within "
                 "gamma of a with probability 0.95",
    .evidence = Evidence::statistical,
    .expected = Expectation::refuted,
    .cases = 80,
    .samples = 512,
    .check = stays_at_any_critical_point,
}};

Statement stays_with_any_momentum(Case& draw, Context& use) {
  const Vector a{1};
  const Schedule eta{1, 1, 1000 * draw.integer("m/1000", 1, 1000)};
  const Real beta = small_momentum(draw);
  const Real v = draw.real("v_0", anywhere());
  // So that the outcome is the same for every larger m.
  draw.given(abs(beta * abs(v) - radius()) > eta(1));
  const Optimizer optimizer = use(momentum_sgd(eta, beta));
  const Real stays = expectation(use(rademacher()).outcomes(1), [&](const Vector& xi) {
    const Iterate first = optimizer.step(optimizer.start(a, {v}), w1().gradient(a, xi), 1);
    return select(abs(first.x[0] - a[0]) < radius(), 1, 0);
  });
  return stays >= 1 - delta();
}

const Registered with_momentum{{
    .id = "clt/proposition-8/initial-momentum/as-printed",
    .source = bonnerjee_han_wu("Proposition 8"),
    .statement = "for large m, momentum SGD from a minimum a of W1 has theta_1 within gamma of a "
                 "with probability 0.95, whatever v_0 is",
    .expected = Expectation::refuted,
    .cases = 1000,
    .known_cases = {{{"m/1000", "1"}, {"beta", "1/10"}, {"v_0", "10"}}},
    .check = stays_with_any_momentum,
}};

/// The rise of the stay rate from one ensemble to another, paired chain by chain.
Estimate rise(const Samples& from, const Samples& to, double bound) {
  std::vector<double> gains(from.size());
  for (std::size_t i = 0; i < gains.size(); ++i) {
    gains[i] = (to.coordinate(0)[i] <= bound ? 1 : 0) - (from.coordinate(0)[i] <= bound ? 1 : 0);
  }
  return mean(gains);
}

// Paths start on the boundary of U₁. A larger m gets a longer run, which works against the rise.
Statement stays_near_a_minimum(Case& draw, Context& use) {
  const Vector& a = w1().minima[draw.pick("minimum", {"-2", "1"})];
  const Real eps = draw.real("eps", closed(ratio(1, 50), ratio(1, 32)));
  const Real bound = use(theory::stay_bound)(eps);
  const Real side = draw.pick("side", {"above", "below"}) == 0 ? 1 : -1;
  const Real alpha = draw.real("alpha", closed(ratio(9, 10), 1));
  const Real beta = draw.real("beta", closed(0, ratio(1, 2)));
  const auto paths = [&](std::size_t m) {
    const ErrorTracker tracker(use, {draw.number(1), alpha, m}, beta, a);
    return sample_ends(draw, use,
                       tracker.process(w1(), use(gaussian()), {a[0] + side * sqrt(eps)}, 0),
                       10 * m + 200);
  };
  const Samples early = paths(0);
  const Samples middle = paths(3);
  const Samples late = paths(300);
  draw.report("stay rate at m = 0", share_staying(early, bound).value);
  draw.report("stay rate at m = 3", share_staying(middle, bound).value);
  return (share_staying(late, bound) >= 1 - delta()).named("m = 300") &&
         (rise(early, middle, bound.to_double()) >= 0).named("rise from m = 0 to 3") &&
         (rise(middle, late, bound.to_double()) >= 0).named("rise from m = 3 to 300") &&
         (bound < square(radius())).named("U lies in B(a, gamma)");
}

const Registered corrected{{
    .id = "clt/proposition-8",
    .source = bonnerjee_han_wu("Proposition 8, corrected"),
    .statement = "from rest in U_1 around a minimum of W1, the probability that momentum SGD stays "
                 "in U for 10m + 200 steps rises with m, and is at least 0.95 at m = 300",
    .evidence = Evidence::statistical,
    .rests_on = {"clt/lemma-16/2", "clt/lemma-17"},
    .cases = 4,
    .samples = 2048,
    .check = stays_near_a_minimum,
}};

}  // namespace
}  // namespace sgdcheck
