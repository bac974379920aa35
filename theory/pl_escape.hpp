#pragma once

#include <sgdcheck/theory/formula.hpp>

// Kassing and Kruse, Section 5: how far SGD travels near a minimum, and how often it escapes.
// Here m is the m' < 1 of (36), C is that of (37), and M is the largest noise that is tolerated.
namespace sgdcheck::theory {

/// The least C of (37) on a quadratic whose largest eigenvalue is L.
inline constexpr auto length_constant =
    formula("pl.length_constant", {"L", "sigma"},
            []<class T>(T L, T sigma) -> T { return 2 * max(L, sqrt(sigma * L / 2)); });

/// (38) and (39): the expected length of the stopped path from within r of the minima.
inline constexpr auto length_bound =
    formula("pl.length_bound", {"gamma", "C", "m", "r"},
            []<class T>(T gamma, T C, T m, T r) -> T { return gamma * C * r / (1 - sqrt(m)); });

/// (41): the probability of leaving the ball of radius r₁ from within r₂.
inline constexpr auto exit_bound = formula("pl.exit_bound", {"gamma", "C", "m", "r1", "r2"},
                                           []<class T>(T gamma, T C, T m, T r1, T r2) -> T {
                                             return 2 * gamma * C * r2 / (r1 * (1 - sqrt(m)));
                                           });

/// (42): the summed probabilities of noise above M.
inline constexpr auto large_noise_bound =
    formula("pl.large_noise_bound", {"C", "m", "M", "r2"},
            []<class T>(T C, T m, T M, T r2) -> T { return C * r2 / (2 * M * (1 - sqrt(m))); });

/// (42) with Chebyshev's inequality in place of Markov's. Not in the paper.
inline constexpr auto large_noise_square_bound = formula(
    "pl.large_noise_square_bound", {"C", "m", "M", "r2"},
    []<class T>(T C, T m, T M, T r2) -> T { return C * C * r2 * r2 / (4 * M * M * (1 - m)); });

/// After (42): the probability that the path is ever stopped.
inline constexpr auto escape_bound =
    formula("pl.escape_bound", {"gamma", "C", "m", "M", "r1", "r2"},
            []<class T>(T gamma, T C, T m, T M, T r1, T r2) -> T {
              return r2 / (1 - sqrt(m)) * (2 * gamma * C / r1 + C / (2 * M));
            });

/// (44): the probability of lagging behind the rate, k steps after N. Here m is m(γ) itself.
inline constexpr auto lag_bound = formula(
    "pl.lag_bound", {"C1", "m", "epsilon", "k"}, []<class T>(T C1, T m, T epsilon, T k) -> T {
      return C1 * pow((m + epsilon / 2) / (m + 3 * epsilon / 4), k / 2);
    });

}  // namespace sgdcheck::theory
