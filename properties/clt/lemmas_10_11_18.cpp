// The second moments of the linearised method against their limits. Propositions 3 and 9 compare
// the projected chains with the same recursion.
#include <sgdcheck/fixtures/coupled_sequences.hpp>
#include <sgdcheck/fixtures/eigenbasis.hpp>
#include <sgdcheck/fixtures/matrices.hpp>
#include <sgdcheck/optimizers/linearised.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>
#include <sgdcheck/theory/clt_lemmas.hpp>

namespace sgdcheck {
namespace {

struct LateMoments {
  Real beta;
  Real eta;
  Real trace_s;
  Real trace_covariance;  ///< Of the limit in Theorem 1 or Theorem 4.
  Matrix state;

  /// E[p·q], where p and q are 0 for θ − a and 1 for v.
  Real product(std::size_t p, std::size_t q) const {
    return state(2 * p, 2 * q) + state(2 * p + 1, 2 * q + 1);
  }
};

LateMoments late_moments(Case& draw, Context& use, bool momentum) {
  // The cross moment is the slowest: at β = 2/3 and α = 3/5 it is 2% off after 100,000 steps.
  constexpr std::size_t horizon = 400'000;
  const Real mu = draw.positive("mu");
  const Spectral A = with_random_basis(draw, draw.vector("lambda", 2, closed(mu, 3 * mu)));
  const Matrix S = noise_covariance(draw, 2);
  const Real beta = momentum ? draw.real("beta", closed(ratio(1, 50), ratio(2, 3))) : 0;
  const Schedule eta = forgetful_schedule(draw, mu, beta);
  const Optimizer optimizer = use(momentum ? momentum_sgd(eta, beta) : sgd(eta));
  const Matrix limit = momentum ? entrywise(use(theory::momentum_covariance), A, S, beta)
                                : entrywise(use(theory::sgd_covariance), A, S);
  return {beta, eta(horizon), trace(S), trace(limit),
          state_covariance(optimizer, A.matrix(), S, horizon)};
}

Statement velocity_is_of_order_eta(Case& draw, Context& use) {
  const LateMoments m = late_moments(draw, use, true);
  return near(m.product(1, 1) / square(m.eta), use(theory::velocity_limit)(m.trace_s, m.beta));
}

const Registered lemma_10{{
    .id = "clt/lemma-10",
    .source = bonnerjee_han_wu("Lemma 10"),
    .statement = "for linearised momentum SGD, E|v_n|^2/eta_n^2 tends to tr(S)/(1 - beta^2)",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/lemma-10/contraction"},
    .cases = 4,
    .resolution = 0.02,
    .check = velocity_is_of_order_eta,
}};

Statement velocity_contracts(Case& draw, Context& use) {
  const Real beta = draw.real("beta", right_open(0, 1));
  const Real least = use(theory::least_young_constant)(beta);
  const Real C0 = draw.real("C0", above(0).hitting({least}));
  return iff((1 + 1 / C0) * square(beta) < 1, C0 > least);
}

const Registered contraction{{
    .id = "clt/lemma-10/contraction",
    .source = bonnerjee_han_wu("(3.7)"),
    .statement = "(1 + 1/C0)*beta^2 < 1 if and only if C0 > beta^2/(1 - beta^2)",
    .evidence = Evidence::solver,
    .check = velocity_contracts,
}};

Statement sgd_has_mean_square_eta(Case& draw, Context& use) {
  const LateMoments m = late_moments(draw, use, false);
  return near(m.product(0, 0) / m.eta, m.trace_covariance);
}

const Registered lemma_11{{
    .id = "clt/lemma-11",
    .source = bonnerjee_han_wu("Lemma 11"),
    .statement = "for linearised SGD, E|y_n - a|^2/eta_n tends to tr(Sigma)",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/lyapunov-solution"},
    .cases = 3,
    .resolution = 0.02,
    .check = sgd_has_mean_square_eta,
}};

Statement momentum_has_mean_square_eta(Case& draw, Context& use) {
  const LateMoments m = late_moments(draw, use, true);
  return near(m.product(0, 0) / m.eta, m.trace_covariance).named("mean square") &&
         near(m.product(0, 1) / square(m.eta), use(theory::cross_moment_limit)(m.trace_s, m.beta))
             .named("cross moment");
}

const Registered lemma_18{{
    .id = "clt/lemma-18",
    .source = bonnerjee_han_wu("Lemma 18, and after (C.19)"),
    .statement =
        "for linearised momentum SGD, E|theta_n - a|^2/eta_n tends to tr(Sigma)/(1 - beta) "
        "and E[(theta_n - a).v_n]/eta_n^2 to -tr(S)/(2*(1 - beta^2))",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/lemma-10", "clt/lyapunov-solution"},
    .cases = 4,
    .resolution = 0.02,
    .check = momentum_has_mean_square_eta,
}};

}  // namespace
}  // namespace sgdcheck
