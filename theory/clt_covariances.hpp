#pragma once

#include <sgdcheck/theory/formula.hpp>

// Bonnerjee, Han and Wu: covariances at a minimum with Hessian A and noise covariance S. Each
// formula gives the entry (i, j) in the eigenbasis of A, from S's entry `s` and A's eigenvalues.
namespace sgdcheck::theory {

/// After (B.8): Σ, the solution of AΣ + ΣA = S.
inline constexpr auto sgd_covariance =
    formula("clt.sigma", {"s", "lambda_i", "lambda_j"},
            []<class T>(T s, T lambda_i, T lambda_j) -> T { return s / (lambda_i + lambda_j); });

/// (B.7): the covariance of linearised SGD after a step of size η, from its entry `b` before.
inline constexpr auto covariance_step =
    formula("clt.covariance_step", {"s", "lambda_i", "lambda_j", "b", "eta"},
            []<class T>(T s, T lambda_i, T lambda_j, T b, T eta) -> T {
              return (1 - eta * lambda_i) * b * (1 - eta * lambda_j) + eta * eta * s;
            });

}  // namespace sgdcheck::theory
