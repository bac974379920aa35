// The closed forms of the limit covariances solve their stationary equations, entry by entry.
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>

namespace sgdcheck {
namespace {

struct Entry {
  Real s;
  Real lambda_i;
  Real lambda_j;
};

Entry draw_entry(Case& draw) {
  const Real s = draw.real("s", anywhere());
  const Real lambda_i = draw.positive("lambda_i");
  return {s, lambda_i, draw.real("lambda_j", above(0).hitting({lambda_i}))};
}

Statement solve_lyapunov(Case& draw, Context& use) {
  const auto [s, lambda_i, lambda_j] = draw_entry(draw);
  const Real beta = draw.real("beta", right_open(0, 1));
  const Real Sigma = use(theory::sgd_covariance)(s, lambda_i, lambda_j);
  // By (C.14) momentum acts as SGD with the step η/(1 − β), so that is the unit of its variance.
  const Real per_step = (1 - beta) * use(theory::momentum_covariance)(s, lambda_i, lambda_j, beta);
  return (lambda_i * Sigma + Sigma * lambda_j == s).named("SGD") &&
         (lambda_i * per_step + per_step * lambda_j == s).named("momentum");
}

const Registered lyapunov{{
    .id = "clt/lyapunov-solution/entries",
    .source = bonnerjee_han_wu("(B.8) and (3.2)"),
    .statement =
        "each entry of Sigma, and of (1 - beta) times the covariance of momentum SGD, solves "
        "its row of A*X + X*A = S",
    .evidence = Evidence::solver,
    .check = solve_lyapunov,
}};

// Under dx = −v dt, dv = r(Ax − v) dt + r S^(1/2) dW, each second moment must have drift 0.
Statement is_stationary(Case& draw, Context& use) {
  const auto [s, lambda_i, lambda_j] = draw_entry(draw);
  const Real r = draw.positive("r");
  const Real xx = use(theory::divergent_covariance)(s, lambda_i, lambda_j, r);
  const Real xv = (lambda_j - lambda_i) * xx / 2;
  const Real vx = -xv;
  const Real vv = r * (lambda_j * xx - xv);
  return (r * (lambda_i * xx - vx) == vv).named("E v x") &&
         (r * (lambda_i * xv + lambda_j * vx - 2 * vv) + square(r) * s == 0).named("E v v") &&
         implies(lambda_i == lambda_j, xx == use(theory::sgd_covariance)(s, lambda_i, lambda_j))
             .named("Sigma where A and S commute");
}

const Registered divergent{{
    .id = "clt/theorem-7/gamma",
    .source = bonnerjee_han_wu("Theorem 7"),
    .statement =
        "Gamma_ij = S_ij/(lambda_i + lambda_j + (lambda_i - lambda_j)^2/(2*r)) is stationary "
        "for the diffusion limit of (3.3)",
    .evidence = Evidence::solver,
    .check = is_stationary,
}};

}  // namespace
}  // namespace sgdcheck
