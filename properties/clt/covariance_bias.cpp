#include <sgdcheck/fixtures/eigenbasis.hpp>
#include <sgdcheck/fixtures/matrices.hpp>
#include <sgdcheck/optimizers/linearised.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>
#include <sgdcheck/theory/clt_displays.hpp>

namespace sgdcheck {
namespace {

Statement remainder_has_its_closed_form(Case& draw, Context& use) {
  const Real s = draw.real("s", anywhere());
  const Real lambda_i = draw.positive("lambda_i");
  const Real lambda_j = draw.positive("lambda_j");
  const Real before = draw.positive("eta_before");
  const Real eta = draw.positive("eta");
  const Real sigma = use(theory::sgd_covariance)(s, lambda_i, lambda_j);
  return use(theory::covariance_step)(s, lambda_i, lambda_j, before * sigma, eta) - eta * sigma ==
         use(theory::covariance_remainder)(s, lambda_i, lambda_j, before, eta);
}

const Registered closed_form{{
    .id = "clt/b.11",
    .source = bonnerjee_han_wu("(B.11)"),
    .statement = "the two expressions for R_n agree in each entry in the eigenbasis of A",
    .evidence = Evidence::solver,
    .rests_on = {"clt/lyapunov-solution"},
    .check = remainder_has_its_closed_form,
}};

// From n = 2, as there is no η₀. The identity holds for any schedule; α = 1 keeps it rational.
Statement bias_follows_the_recursion(Case& draw, Context& use) {
  const std::size_t d = draw.size("d", 1, 3);
  const Spectral spectral = positive_definite(draw, d, 3);
  const Matrix A = spectral.matrix();
  const Matrix S = noise_covariance(draw, d);
  draw.must_see("A and S do not commute", !equal(A * S, S * A));
  const Schedule eta = polynomial_step(draw.positive("eta"), 1);
  const int n = draw.integer("n", 2, 3);

  const Matrix Sigma = entrywise(use(theory::sgd_covariance), spectral, S);
  Matrix B = Matrix::zero(d);
  std::vector<Matrix> U{B};
  for (int i = 1; i <= n; ++i) {
    B = propagate_covariance(use(sgd(eta)), A, S, B, i);
    U.push_back(B - eta(i) * Sigma);
  }
  const Matrix factor = Matrix::identity(d) - eta(n) * A;
  const Matrix R = entrywise(use(theory::covariance_remainder), spectral, S, eta(n - 1), eta(n));
  return equal(U.back(), factor * U[U.size() - 2] * factor + R);
}

const Registered recursion{{
    .id = "clt/b.10",
    .source = bonnerjee_han_wu("(B.10)"),
    .statement =
        "U_n = B_n - eta_n*Sigma of SGD follows U_n = (I - eta_n*A) U_(n-1) (I - eta_n*A) + R_n",
    .rests_on = {"clt/b.11", "clt/lyapunov-solution/recursion"},
    .cases = 25,
    .check = bias_follows_the_recursion,
}};

// To first order η_(n−1) = η_n (1 + α/n), and a step takes η_n (AU + UA) from U.
Statement leading_terms_balance(Case& draw, Context& use) {
  const Real s = draw.real("s", anywhere());
  const Real lambda_i = draw.positive("lambda_i");
  const Real lambda_j = draw.positive("lambda_j");
  const Real eta = draw.positive("eta");
  const Real alpha = draw.real("alpha", open(ratio(1, 2), 1));
  const Real n = draw.real("n", at_least(2));
  const Real U = use(theory::covariance_bias)(s, lambda_i, lambda_j, eta, alpha, n);
  const Real sigma = use(theory::sgd_covariance)(s, lambda_i, lambda_j);
  const Real higher_order = alpha / n * square(eta) * (eta * lambda_i * lambda_j * sigma - s);
  return use(theory::covariance_remainder)(s, lambda_i, lambda_j, eta * (1 + alpha / n), eta) ==
         eta * (lambda_i + lambda_j) * U + higher_order;
}

const Registered balance{{
    .id = "clt/b.9/balance",
    .source = bonnerjee_han_wu("(B.9) to (B.11)"),
    .statement = "with eta_(n-1) = eta_n*(1 + alpha/n), the two leading terms U of U_n give R_n = "
                 "eta_n*(A*U + U*A) up to a term of order eta_n^2/n",
    .evidence = Evidence::solver,
    .rests_on = {"clt/b.11"},
    .check = leading_terms_balance,
}};

Statement bias_has_two_terms(Case& draw, Context& use) {
  const Real mu = draw.positive("mu");
  const Spectral A = with_random_basis(draw, draw.vector("lambda", 2, closed(mu, 3 * mu)));
  const Matrix S = noise_covariance(draw, 2);
  const Schedule eta =
      polynomial_step(1 / mu, draw.real("alpha", left_open(ratio(1, 2), ratio(3, 5))));
  constexpr int n = 300'000;
  const Matrix U = point_covariance(use(sgd(eta)), A.matrix(), S, n) -
                   eta(n) * entrywise(use(theory::sgd_covariance), A, S);
  return near(U, entrywise(use(theory::covariance_bias), A, S, eta(n), eta.alpha, Real(n)));
}

const Registered bias{{
    .id = "clt/b.9",
    .source = bonnerjee_han_wu("(B.9)"),
    .statement = "U_n is asymptotic to (alpha/n)*X + eta_n^2*Y, where A*X + X*A = Sigma and A*Y + "
                 "Y*A = A*Sigma*A; so its order is exactly 1/n",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/b.10", "clt/b.9/balance", "clt/integrals"},
    .cases = 3,
    .resolution = 0.02,
    .check = bias_has_two_terms,
}};

}  // namespace
}  // namespace sgdcheck
