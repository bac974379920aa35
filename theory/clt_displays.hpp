#pragma once

#include <sgdcheck/theory/formula.hpp>

// Bonnerjee, Han and Wu: the displayed formulas of Appendices B and C. One that starts with
// (s, λᵢ, λⱼ) gives an entry in the eigenbasis of A, as in clt_covariances.hpp.
namespace sgdcheck::theory {

/// The line before (B.2): the bound on E|y_n|², from the bound `u` a step earlier.
inline constexpr auto mean_square_bound_step =
    formula("clt.b2_step", {"u", "eta", "c", "C"},
            []<class T>(T u, T eta, T c, T C) -> T { return (1 - eta * c) * u + C * eta * eta; });

/// The leading term of exp(−c n^(1−α)) ∫₁ⁿ x^−p exp(c x^(1−α)) dx.
inline constexpr auto damped_integral = formula(
    "clt.damped_integral", {"n", "p", "alpha", "c"},
    []<class T>(T n, T p, T alpha, T c) -> T { return pow(n, alpha - p) / (c * (1 - alpha)); });

/// The true powers of k in (B.6) and in (C.8). The paper's are −2α and 2 − 6α.
inline constexpr auto noise_block_exponent =
    formula("clt.b6_exponent", {"alpha"}, []<class T>(T alpha) -> T { return 1 - 4 * alpha; });
inline constexpr auto velocity_block_exponent =
    formula("clt.c8_exponent", {"alpha"}, []<class T>(T alpha) -> T { return 2 - 8 * alpha; });

/// (B.9), sharpened: the two leading terms of U_n = B_n − η_n Σ.
inline constexpr auto covariance_bias =
    formula("clt.b9_bias", {"s", "lambda_i", "lambda_j", "eta", "alpha", "n"},
            []<class T>(T s, T lambda_i, T lambda_j, T eta, T alpha, T n) -> T {
              const T sum = lambda_i + lambda_j;
              return (alpha / n + eta * eta * lambda_i * lambda_j) * s / (sum * sum);
            });

/// (B.11): R_n, for the step η_n = `eta` after η_(n−1) = `before`.
inline constexpr auto covariance_remainder =
    formula("clt.b11_remainder", {"s", "lambda_i", "lambda_j", "before", "eta"},
            []<class T>(T s, T lambda_i, T lambda_j, T before, T eta) -> T {
              const T sigma = s / (lambda_i + lambda_j);
              return (before - eta) * sigma + before * eta * eta * lambda_i * sigma * lambda_j -
                     eta * (before - eta) * s;
            });

/// (C.14): the step size of the SGD that Z_n follows.
inline constexpr auto effective_step =
    formula("clt.effective_step", {"eta", "beta"},
            []<class T>(T eta, T beta) -> T { return eta / (1 - beta); });

/// The coefficient of A v_(n−1) in the recursion for Z_n, with its sign corrected.
inline constexpr auto velocity_coefficient =
    formula("clt.velocity_coefficient", {"eta", "beta"},
            []<class T>(T eta, T beta) -> T { return -beta / ((1 - beta) * (1 - beta)) * eta; });

/// (C.13) without its remainder, from W_(n−1) and t = |T_(n−2)|.
inline constexpr auto gap_step = formula(
    "clt.c13_step", {"W", "t", "eta", "beta", "lambda_min", "lambda_max"},
    []<class T>(T W, T t, T eta, T beta, T lambda_min, T lambda_max) -> T {
      const T b = beta / (1 - beta);
      return (1 - eta * lambda_min + eta * lambda_max * (2 * beta - beta * beta) / (1 - beta)) * W +
             b * eta * (lambda_min - lambda_max * b) * t;
    });

}  // namespace sgdcheck::theory
