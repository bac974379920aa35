#pragma once

#include <optional>

#include <sgdcheck/engine/numbers/real.hpp>

// What the two papers' formulas say about one problem, for its constants μ, L and σ.
namespace sgdcheck {

/// The rates at one step size.
struct StepRates {
  Real gamma;
  Real m;
  Real phi;
  /// The k with m^k = 1/10: 0 if m = 0, and empty unless m < 1.
  std::optional<Real> steps_per_digit;
};

struct Tuning {
  Real mu;
  Real L;
  Real sigma;
  Real gamma_max;
  /// Whether σ ≥ 2(L − μ), the first case of Kassing and Kruse (16) and (17).
  bool is_noise_dominated = false;
  Real gamma_star;
  Real m_star;
  Real steps_per_digit;  ///< At γ*.
  Real phi_gamma_max;
  Real phi_gamma_star;
  Real phi_star;
  Real speedup;
  Real beta_max;
  std::optional<StepRates> at_gamma;
};

/// Exact for exact arguments, apart from the steps per digit. Throws std::invalid_argument, with
/// the rule and the value, unless 0 < μ ≤ L, σ ≥ 0 and γ > 0.
Tuning tuning(const Real& mu, const Real& L, const Real& sigma,
              const std::optional<Real>& gamma = {});

}  // namespace sgdcheck
