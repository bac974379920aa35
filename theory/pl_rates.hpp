#pragma once

#include <sgdcheck/theory/formula.hpp>

// Kassing and Kruse, Section 2: the rates of SGD, for 0 < μ ≤ L, σ ≥ 0 and γ > 0.
namespace sgdcheck::theory {

/// (11): the mean-square factor of one step along an eigenvector with eigenvalue λ.
inline constexpr auto mode_rate =
    formula("pl.q", {"gamma", "lambda", "sigma"}, []<class T>(T gamma, T lambda, T sigma) -> T {
      return (1 - gamma * lambda) * (1 - gamma * lambda) + gamma * gamma * sigma * lambda / 2;
    });

/// (13): m(γ).
inline constexpr auto rate =
    formula("pl.m", {"gamma", "mu", "L", "sigma"}, []<class T>(T gamma, T mu, T L, T sigma) -> T {
      return max(mode_rate(gamma, mu, sigma), mode_rate(gamma, L, sigma));
    });

/// (5): m(γ) < 1 below this step size.
inline constexpr auto max_step =
    formula("pl.gamma_max", {"mu", "L", "sigma"},
            []<class T>(T /*mu*/, T L, T sigma) -> T { return 2 / (L + sigma / 2); });

/// (15): where the two branches of m meet.
inline constexpr auto kink_step =
    formula("pl.gamma_kink", {"mu", "L", "sigma"},
            []<class T>(T mu, T L, T sigma) -> T { return 2 / (L + mu + sigma / 2); });

/// (4): φ(γ), the finite-time rate that follows from the PL inequality alone.
inline constexpr auto phi =
    formula("pl.phi", {"gamma", "mu", "L", "sigma"}, []<class T>(T gamma, T mu, T L, T sigma) -> T {
      return 1 - 2 * mu * gamma + gamma * gamma * L * (2 * mu + sigma) / 2;
    });

/// Before (4): φ(γ) < 1 below this step size.
inline constexpr auto phi_max_step =
    formula("pl.phi_gamma_max", {"mu", "L", "sigma"},
            []<class T>(T mu, T L, T sigma) -> T { return 2 / (L + L * sigma / (2 * mu)); });

}  // namespace sgdcheck::theory
