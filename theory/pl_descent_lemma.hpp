#pragma once

#include <sgdcheck/theory/formula.hpp>

// Kassing and Kruse, Lemma 3.1 and its proof. C1, C2, F1, F2, D1 and D2 stand for C_{Φ,1}, C_{Φ,2},
// C_{f,1}, C_{f,2}, C_{D,1} and C_{D,2}. With z = proj_N Φ(θ), `zz` is ‖z‖² and `Azz` is ⟨Az, z⟩.
namespace sgdcheck::theory {

/// Hypothesis (vi): the bound on E‖D‖².
inline constexpr auto chart_noise_bound =
    formula("pl.chart_noise_bound", {"sigma", "D1", "Azz", "zz"},
            []<class T>(T sigma, T D1, T Azz, T zz) -> T { return sigma / 2 * Azz + D1 * zz; });

/// The square of C_{D,2}.
inline constexpr auto noise_gain =
    formula("pl.noise_gain", {"L", "sigma", "D1"},
            []<class T>(T L, T sigma, T D1) -> T { return L * sigma / 2 + D1; });

/// (22): the bound on ‖z(s)‖, from the norms of z, ∇f and D.
inline constexpr auto excursion = formula("pl.excursion", {"s", "C2", "z", "gradient", "noise"},
                                          []<class T>(T s, T C2, T z, T gradient, T noise) -> T {
                                            return z + s * C2 * (gradient + noise);
                                          });

/// (23): the factor of ‖z‖² that bounds the first integral of (20).
inline constexpr auto chart_error =
    formula("pl.chart_error", {"gamma", "C1", "C2", "F2", "D2"},
            []<class T>(T gamma, T C1, T C2, T F2, T D2) -> T {
              return C1 * gamma * (F2 + D2 + gamma / 2 * C2 * (F2 + D2) * (F2 + D2));
            });

/// (25): the factor of s‖z‖‖Az‖ lost by linearising z(s).
inline constexpr auto drift_error =
    formula("pl.drift_error", {"C1", "F1", "F2", "D2"},
            []<class T>(T C1, T F1, T F2, T D2) -> T { return C1 * (F2 + D2) + F1; });

/// Before (26): the factor of ‖z‖ that bounds the mean of DΦ·D once large noise is cut off.
inline constexpr auto truncation_bias =
    formula("pl.truncation_bias", {"gamma", "delta", "R", "C2", "D2"},
            []<class T>(T gamma, T delta, T R, T C2, T D2) -> T {
              return gamma / delta * C2 * R * D2 * D2;
            });

/// (27): the factor of ‖z‖² lost in twice the second integral.
inline constexpr auto gradient_error = formula(
    "pl.gradient_error", {"gamma", "delta", "R", "L", "C1", "C2", "F1", "F2", "D2"},
    []<class T>(T gamma, T delta, T R, T L, T C1, T C2, T F1, T F2, T D2) -> T {
      return gamma * gamma * L * (gamma / delta * C2 * R * D2 * D2 + F1 + C1 * F2 + C1 * D2) +
             2 * gamma * F1 * (1 + gamma / 2 * C2 * (F2 + D2));
    });

/// (29): the factor of ‖z‖² lost in the third integral.
inline constexpr auto noise_error =
    formula("pl.noise_error", {"gamma", "delta", "R", "C1", "C2", "F2", "D2"},
            []<class T>(T gamma, T delta, T R, T C1, T C2, T F2, T D2) -> T {
              return gamma * gamma / 2 * C1 * C2 * (F2 * D2 + D2 * D2) +
                     gamma * gamma / delta * C2 * D2 * D2 * R * (1 + gamma / 2 * C2 * F2);
            });

/// K, the factor of ‖z‖² in the lemma. The paper prints γ²σ/2 for the γ² of the first line, and
/// squares the whole bracket of the second.
inline constexpr auto descent_error = formula(
    "pl.descent_error", {"gamma", "delta", "R", "L", "C1", "C2", "F1", "F2", "D1", "D2"},
    []<class T>(T gamma, T delta, T R, T L, T C1, T C2, T F1, T F2, T D1, T D2) -> T {
      const T S = F2 + D2;
      return gamma * gamma * C2 * C2 * D1 +                   //
             2 * gamma * C1 * (S + gamma / 2 * C2 * S * S) +  //
             2 * gamma * F1 * (1 + gamma / 2 * C2 * S) +
             gamma * gamma * L * (gamma / delta * C2 * R * D2 * D2 + F1 + C1 * S) +
             gamma * gamma *
                 (C1 * C2 * (F2 * D2 + D2 * D2) + C2 / delta * D2 * D2 * R * (2 + gamma * C2 * F2));
    });

/// The lemma's right side. `contracted` is ‖(Id − γA)z‖², where the paper prints ‖z‖².
inline constexpr auto descent_bound =
    formula("pl.descent_bound", {"gamma", "sigma", "C2", "K", "contracted", "Azz", "zz"},
            []<class T>(T gamma, T sigma, T C2, T K, T contracted, T Azz, T zz) -> T {
              return contracted + C2 * C2 * gamma * gamma * sigma / 2 * Azz + K * zz;
            });

}  // namespace sgdcheck::theory
