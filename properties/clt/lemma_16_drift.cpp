// Part 3 of Lemma 16: two estimates in its proof have the wrong order.
#include <sgdcheck/fixtures/error_sums.hpp>
#include <sgdcheck/optimizers/linearised.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

// Without noise G_n ≈ −β(D_1 − D_n) and M_n ≈ −2βη D_n/(1 − β). So the increment 2GM of R_n is of
// order η, and greatest at D_n = D_1/2. E_n holds throughout for ε = D_1, as β²D_1 < 1.
Statement constant_grows(Case& draw, Context& use) {
  const Real beta = draw.real("beta", closed(ratio(1, 5), ratio(1, 2)));
  const Real theta = draw.real("theta", closed(1, ratio(3, 2)));
  const Schedule eta{draw.number(1), ratio(3, 5), pow(10, draw.real("log10(m)", closed(6, 8)))};
  const ErrorTracker tracker(use, eta, beta, {0});
  const Vector end =
      run_recursion(joined({0}, tracker.start({theta}).flattened()), 30'000,
                    [&](const Vector& state, const Real& n) {
                      const TrackedPath from = tracker.unflatten(slice(state, 1, state.size() - 1));
                      const TrackedPath to = tracker.step(from, from.iterate.x, {0}, n);
                      const Real C = (to.sums.R() - from.sums.R()) / square(eta(n));
                      return joined({max(state[0], C)}, to.flattened());
                    });
  return near(end[0] * eta(1), square(beta * square(theta)) / (1 - beta));
}

const Registered growth{{
    .id = "clt/lemma-16/3/constant-grows",
    .source = bonnerjee_han_wu("(C.16), a gap"),
    .statement = "on F = x^2/2 without noise, the least C in (C.16) is beta^2*D_1^2/((1 - beta)*"
                 "eta_1) for large m, so it grows like m^alpha",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/c.15/increment"},
    .cases = 5,
    .resolution = 0.02,
    .check = constant_grows,
}};

/// E|XY| for a centred normal pair (Nabeya, 1951).
Real mean_absolute_product(const Matrix& covariance) {
  const Real& c = covariance(0, 1);
  const Real root = sqrt(covariance(0, 0) * covariance(1, 1) - square(c));
  return 2 / pi() * (root + c * atan(c / root));
}

// With normal noise and a start at the minimum, (θ_n, v_n) is a centred normal pair.
Statement cross_term_is_larger(Case& draw, Context& use) {
  const Real lambda = draw.positive("lambda");
  const Real S = draw.positive("S");
  const Real beta = draw.real("beta", closed(0, ratio(3, 4)));
  const Schedule eta =
      polynomial_step(1 / lambda, draw.real("alpha", left_open(ratio(1, 2), ratio(2, 3))));
  constexpr std::size_t steps = 100'000;
  const Matrix covariance =
      state_covariance(use(momentum_sgd(eta, beta)), Matrix{{lambda}}, Matrix{{S}}, steps);
  return near(mean_absolute_product(covariance) / pow(eta(steps), ratio(3, 2)),
              2 / pi() * S / sqrt(2 * lambda * (1 - beta) * (1 - square(beta))));
}

const Registered cross_term{{
    .id = "clt/lemma-16/3/cross-term",
    .source = bonnerjee_han_wu("before (C.16), a gap"),
    .statement = "on F = lambda*x^2/2 with N(0, S) noise, E|theta_n*v_n|/eta_n^1.5 tends to "
                 "(2/pi)*S/sqrt(2*lambda*(1 - beta)*(1 - beta^2)), so it is not O(eta_n^2)",
    .evidence = Evidence::numeric,
    .cases = 3,
    .resolution = 0.02,
    .check = cross_term_is_larger,
}};

}  // namespace
}  // namespace sgdcheck
