#pragma once

#include <sgdcheck/theory/formula.hpp>

// Bonnerjee, Han and Wu: covariances at a minimum with Hessian A and noise covariance S. Each
// formula gives the entry (i, j) in the eigenbasis of A, from S's entry `s` and A's eigenvalues.
namespace sgdcheck::theory {

/// After (B.8): Σ, the solution of AΣ + ΣA = S.
inline constexpr auto sgd_covariance =
    formula("clt.sigma", {"s", "lambda_i", "lambda_j"},
            []<class T>(T s, T lambda_i, T lambda_j) -> T { return s / (lambda_i + lambda_j); });

/// (3.2): Σ/(1 − β), for momentum SGD.
inline constexpr auto momentum_covariance =
    formula("clt.sigma_momentum", {"s", "lambda_i", "lambda_j", "beta"},
            []<class T>(T s, T lambda_i, T lambda_j, T beta) -> T {
              return sgd_covariance(s, lambda_i, lambda_j) / (1 - beta);
            });

/// Γ of Theorem 7, which the paper does not give: the stationary covariance of x under
/// dx = −v dt, dv = r(Ax − v) dt + r S^(1/2) dW. It is Σ if A and S commute.
inline constexpr auto divergent_covariance = formula(
    "clt.gamma_divergent", {"s", "lambda_i", "lambda_j", "r"},
    []<class T>(T s, T lambda_i, T lambda_j, T r) -> T {
      return s / (lambda_i + lambda_j + (lambda_i - lambda_j) * (lambda_i - lambda_j) / (2 * r));
    });

/// Remark 2: A⁻¹SA⁻¹, the limit of n times the covariance of the average of the iterates.
inline constexpr auto averaged_covariance =
    formula("clt.sigma_averaged", {"s", "lambda_i", "lambda_j"},
            []<class T>(T s, T lambda_i, T lambda_j) -> T { return s / (lambda_i * lambda_j); });

/// (B.7): the covariance of linearised SGD after a step of size η, from its entry `b` before.
inline constexpr auto covariance_step =
    formula("clt.covariance_step", {"s", "lambda_i", "lambda_j", "b", "eta"},
            []<class T>(T s, T lambda_i, T lambda_j, T b, T eta) -> T {
              return (1 - eta * lambda_i) * b * (1 - eta * lambda_j) + eta * eta * s;
            });

}  // namespace sgdcheck::theory
