#include <sgdcheck/fixtures/eigenbasis.hpp>
#include <sgdcheck/fixtures/matrices.hpp>
#include <sgdcheck/optimizers/linearised.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>
#include <sgdcheck/theory/clt_momentum.hpp>

namespace sgdcheck {
namespace {

Statement leaves_room_at_any_critical_point(Case& draw, Context& use) {
  const Real mu = draw.positive("mu");
  const Real L = draw.real("L", at_least(mu));
  const Real lambda_max = draw.real("lambda_max", left_open(0, L));
  const Real lambda_min = draw.real("lambda_min", closed(-L, lambda_max));
  draw.given(lambda_min != 0);
  return 0 < min(use(theory::max_momentum)(mu, L),
                 use(theory::momentum_threshold)(lambda_max / lambda_min));
}

const Registered as_printed{{
    .id = "clt/momentum-bound/as-printed",
    .source = bonnerjee_han_wu("(3.1)"),
    .statement = "some beta >= 0 meets (3.1), whose minimum runs over all critical points",
    .evidence = Evidence::solver,
    .expected = Expectation::refuted,
    .known_cases = {{{"mu", "1"}, {"L", "1"}, {"lambda_max", "1"}, {"lambda_min", "-1"}}},
    .check = leaves_room_at_any_critical_point,
}};

Statement is_empty_exactly_at_saddles(Case& draw, Context& use) {
  const Real kappa = draw.real("kappa", anywhere());
  draw.given(kappa != 0);
  const Real h = use(theory::momentum_threshold)(kappa);
  return iff(h <= 0, kappa < 0) &&
         (kappa * (2 * h - square(h)) == 1 - h).named("h solves its quadratic");
}

const Registered saddle{{
    .id = "clt/momentum-bound/saddle",
    .source = bonnerjee_han_wu("(3.1)"),
    .statement = "the second term h(kappa) of (3.1) excludes every beta >= 0 if and only if kappa "
                 "< 0, as at a saddle",
    .evidence = Evidence::solver,
    .check = is_empty_exactly_at_saddles,
}};

// The Hessian of a minimum has its eigenvalues in [μ, L], so 1 ≤ κ ≤ L/μ.
Statement first_term_binds_at_minima(Case& draw, Context& use) {
  const Real mu = draw.positive("mu");
  const Real L = draw.real("L", at_least(mu));
  const Real kappa = draw.real("kappa", closed(1, L / mu));
  const Real first = use(theory::max_momentum)(mu, L);
  return (first < use(theory::momentum_threshold)(kappa)).named("the second term never binds") &&
         (0 < first).named("not empty") && (first <= ratio(1, 3)).named("at most 1/3") &&
         iff(first == ratio(1, 3), mu == L).named("1/3 at mu = L");
}

const Registered over_minima{{
    .id = "clt/momentum-bound",
    .source = bonnerjee_han_wu("(3.1)"),
    .statement = "over the minima, (3.1) is 0 <= beta < mu^2/(2*L^2 + mu^2), which is at most 1/3; "
                 "the second term never binds",
    .evidence = Evidence::solver,
    .check = first_term_binds_at_minima,
}};

Statement is_the_threshold(Case& draw, Context& use) {
  const Real kappa = draw.real("kappa", at_least(1));
  const Real beta = draw.real("beta", right_open(0, 1));
  const Real feedback = use(theory::momentum_feedback)(beta);
  return iff(beta < use(theory::momentum_threshold)(kappa), feedback < 1 / kappa) &&
         (feedback == beta + use(theory::velocity_weight)(beta))
             .named("exceeds beta/(1 - beta) by beta");
}

const Registered threshold{{
    .id = "clt/momentum-bound/threshold",
    .source = bonnerjee_han_wu("(3.1) and after (C.13)"),
    .statement = "beta < h(kappa) if and only if (2*beta - beta^2)/(1 - beta) < 1/kappa",
    .evidence = Evidence::solver,
    .check = is_the_threshold,
}};

Statement limit_holds_far_outside(Case& draw, Context& use) {
  const Real mu = draw.positive("mu");
  const Spectral A = with_random_basis(draw, draw.vector("lambda", 2, closed(mu, 4 * mu)));
  const Matrix S = noise_covariance(draw, 2);
  const Real beta = draw.real("beta", closed(ratio(1, 2), ratio(19, 20)));
  const Real alpha = draw.real("alpha", left_open(ratio(1, 2), ratio(3, 5)));
  // At step n the bias is about μη_n/(1 − β)² off the diagonal and α(1 − β)/(2nμη_n) on it. This
  // last step keeps both below 0.4%.
  constexpr int steps = 500'000;
  const Real last_step = square(1 - beta) / (250 * mu);
  const Schedule eta = polynomial_step(last_step * pow(steps, alpha), alpha);
  const Matrix B = point_covariance(use(momentum_sgd(eta, beta)), A.matrix(), S, steps);
  return near((1 - beta) / eta(steps) * B, entrywise(use(theory::sgd_covariance), A, S));
}

const Registered not_necessary{{
    .id = "clt/momentum-bound/not-necessary",
    .source = bonnerjee_han_wu("(3.1)"),
    .statement = "on a quadratic, Cov(x_n)/eta_n tends to Sigma/(1 - beta) for beta from 0.5 to "
                 "0.95, far outside (3.1)",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/lyapunov-solution", "clt/momentum-bound"},
    .cases = 3,
    .resolution = 0.01,
    .check = limit_holds_far_outside,
}};

}  // namespace
}  // namespace sgdcheck
