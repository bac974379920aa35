#include <sgdcheck/fixtures/eigenbasis.hpp>
#include <sgdcheck/fixtures/matrices.hpp>
#include <sgdcheck/optimizers/linearised.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>

namespace sgdcheck {
namespace {

struct Linear {
  Real mu;
  Spectral A;
  Matrix S;
};

Linear draw_linear(Case& draw) {
  const Real mu = draw.positive("mu");
  const Spectral A = with_random_basis(draw, {mu, draw.real("L", closed(mu, 2 * mu))});
  const Matrix G = noise_factor(draw, 2, 2);
  return {mu, A, G * transpose(G)};
}

/// The optimizer with one more slot, which sums its points.
Optimizer summing(Optimizer optimizer) {
  optimizer.rule = [rule = optimizer.rule](std::span<Real> state, const Real& g, const Real& eta,
                                           const Real& momentum) {
    rule(state.first(state.size() - 1), g, eta, momentum);
    state.back() += state.front();
  };
  ++optimizer.slots;
  return optimizer;
}

Statement average_has_the_sandwich(Case& draw, Context& use) {
  const auto [mu, A, S] = draw_linear(draw);
  const Real alpha = draw.real("alpha", left_open(ratio(1, 2), ratio(3, 5)));
  constexpr int n = 300'000;
  const Matrix state =
      state_covariance(summing(use(sgd(polynomial_step(1 / mu, alpha)))), A.matrix(), S, n);
  const std::size_t sum = state.rows() - 2;
  const Matrix scaled(2, 2,
                      [&](std::size_t i, std::size_t j) { return state(sum + i, sum + j) / n; });
  const Matrix sandwich = entrywise(use(theory::averaged_covariance), A, S);
  return near(scaled, sandwich).named("the limit") &&
         equal(A.matrix() * sandwich * A.matrix(), S).named("the formula");
}

const Registered averaging{{
    .id = "clt/remark-2",
    .source = bonnerjee_han_wu("Remark 2"),
    .statement = "n times the covariance of the average of the SGD iterates tends to A^-1 S A^-1, "
                 "not to Sigma",
    .evidence = Evidence::numeric,
    .cases = 3,
    .resolution = 0.02,
    .check = average_has_the_sandwich,
}};

Statement harmonic_steps_shift_the_hessian(Case& draw, Context& use) {
  const auto [mu, A, S] = draw_linear(draw);
  const Real eta = draw.real("eta", closed(1 / mu, 3 / mu));
  constexpr int n = 100'000;
  const Spectral shifted{A.values - Vector(2, 1 / (2 * eta)), A.basis};
  return near(n / eta * point_covariance(use(sgd(polynomial_step(eta, 1))), A.matrix(), S, n),
              entrywise(use(theory::sgd_covariance), shifted, S));
}

const Registered harmonic{{
    .id = "clt/remark-2/harmonic-steps",
    .source = bonnerjee_han_wu("Remark 2"),
    .statement = "Theorem 1 needs alpha < 1: with eta_n = eta/n the limit is Sigma for the Hessian "
                 "A - I/(2*eta)",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/lyapunov-solution"},
    .cases = 3,
    .resolution = 0.005,
    .check = harmonic_steps_shift_the_hessian,
}};

Statement momentum_inflates(Case& draw, Context& use) {
  const auto [mu, A, S] = draw_linear(draw);
  const Real beta = draw.real("beta", closed(0, ratio(9, 10)));
  // Between the steps at which SGD and momentum SGD each come closest to their limits.
  const Schedule eta =
      polynomial_step(sqrt(1 - beta) / mu, draw.real("alpha", left_open(ratio(1, 2), ratio(3, 5))));
  constexpr int n = 1'000'000;
  return near((1 - beta) * point_covariance(use(momentum_sgd(eta, beta)), A.matrix(), S, n),
              point_covariance(use(sgd(eta)), A.matrix(), S, n));
}

const Registered inflation{{
    .id = "clt/remark-6",
    .source = bonnerjee_han_wu("Remark 6"),
    .statement = "at equal steps, momentum multiplies the limit covariance of SGD by 1/(1 - beta)",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/theorem-1/limit", "clt/theorem-4/limit"},
    .cases = 2,
    .resolution = 0.01,
    .check = momentum_inflates,
}};

}  // namespace
}  // namespace sgdcheck
