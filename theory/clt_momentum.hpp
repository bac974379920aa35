#pragma once

#include <sgdcheck/theory/formula.hpp>

// Bonnerjee, Han and Wu: the conditions on the momentum β.
namespace sgdcheck::theory {

/// The first term of (3.1).
inline constexpr auto max_momentum =
    formula("clt.beta_max", {"mu", "L"},
            []<class T>(T mu, T L) -> T { return mu * mu / (2 * L * L + mu * mu); });

/// h(κ), the second term of (3.1), at a critical point whose Hessian has λ_max/λ_min = κ.
inline constexpr auto momentum_threshold = formula(
    "clt.beta_threshold", {"kappa"},
    []<class T>(T kappa) -> T { return 1 + 1 / (2 * kappa) - sqrt(1 + 1 / (4 * kappa * kappa)); });

/// After (C.13): what must stay below 1/κ.
inline constexpr auto momentum_feedback =
    formula("clt.momentum_feedback", {"beta"},
            []<class T>(T beta) -> T { return (2 * beta - beta * beta) / (1 - beta); });

/// The weight of v in Z_n = θ_n − β/(1 − β) v_n, and of |T| in W_n.
inline constexpr auto velocity_weight = formula(
    "clt.velocity_weight", {"beta"}, []<class T>(T beta) -> T { return beta / (1 - beta); });

/// Before (C.19): the ends of the interval for ζ, and the rate c.
inline constexpr auto min_zeta =
    formula("clt.zeta_min", {"beta"}, []<class T>(T beta) -> T { return 2 * beta / (1 - beta); });
inline constexpr auto max_zeta =
    formula("clt.zeta_max", {"mu", "L"}, []<class T>(T mu, T L) -> T { return mu * mu / (L * L); });
inline constexpr auto zeta_rate =
    formula("clt.zeta_rate", {"zeta", "mu", "L"},
            []<class T>(T zeta, T mu, T L) -> T { return mu - zeta * L * L / mu; });

}  // namespace sgdcheck::theory
