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

/// (16): γ*, which minimises m.
inline constexpr auto best_step =
    formula("pl.gamma_star", {"mu", "L", "sigma"}, []<class T>(T mu, T L, T sigma) -> T {
      return min(1 / (mu + sigma / 2), kink_step(mu, L, sigma));
    });

/// (17), for σ ≥ 2(L − μ).
inline constexpr auto best_rate_if_noisy =
    formula("pl.m_star_noisy", {"mu", "L", "sigma"},
            []<class T>(T mu, T /*L*/, T sigma) -> T { return sigma / (2 * (mu + sigma / 2)); });

/// (17), for σ ≤ 2(L − μ).
inline constexpr auto best_rate_if_stiff =
    formula("pl.m_star_stiff", {"mu", "L", "sigma"}, []<class T>(T mu, T L, T sigma) -> T {
      const T sum = L + mu + sigma / 2;
      return ((L - mu) * (L - mu) + sigma * (L + mu) + sigma * sigma / 4) / (sum * sum);
    });

/// m* = m(γ*).
inline constexpr auto best_rate = formula(
    "pl.m_star", {"mu", "L", "sigma"},
    []<class T>(T mu, T L, T sigma) -> T { return mode_rate(best_step(mu, L, sigma), mu, sigma); });

/// (4): φ(γ), the finite-time rate that follows from the PL inequality alone.
inline constexpr auto phi =
    formula("pl.phi", {"gamma", "mu", "L", "sigma"}, []<class T>(T gamma, T mu, T L, T sigma) -> T {
      return 1 - 2 * mu * gamma + gamma * gamma * L * (2 * mu + sigma) / 2;
    });

/// Before (4): φ(γ) < 1 below this step size.
inline constexpr auto phi_max_step =
    formula("pl.phi_gamma_max", {"mu", "L", "sigma"},
            []<class T>(T mu, T L, T sigma) -> T { return 2 / (L + L * sigma / (2 * mu)); });

/// Before (18): the step size that minimises φ.
inline constexpr auto best_phi_step =
    formula("pl.phi_gamma_star", {"mu", "L", "sigma"},
            []<class T>(T mu, T L, T sigma) -> T { return 2 * mu / (L * (2 * mu + sigma)); });

/// (18): φ*.
inline constexpr auto best_phi = formula(
    "pl.phi_star", {"mu", "L", "sigma"},
    []<class T>(T mu, T L, T sigma) -> T { return 1 - 2 * mu * mu / (L * (2 * mu + sigma)); });

/// After (18): how many times more a step gains by m* than by φ*.
inline constexpr auto speedup =
    formula("pl.speedup", {"mu", "L", "sigma"}, []<class T>(T mu, T L, T sigma) -> T {
      return (1 - best_rate(mu, L, sigma)) / (1 - best_phi(mu, L, sigma));
    });

/// The speed-up in closed form for κ ≥ 1 + t, where κ = L/μ and t = σ/(2μ).
inline constexpr auto speedup_if_stiff =
    formula("pl.speedup_stiff", {"kappa", "t"}, []<class T>(T kappa, T t) -> T {
      return 4 * kappa * kappa * (1 + t) / ((kappa + 1 + t) * (kappa + 1 + t));
    });

}  // namespace sgdcheck::theory
