#pragma once

#include <sgdcheck/theory/formula.hpp>

// Bonnerjee, Han and Wu: the conditions on the momentum β.
namespace sgdcheck::theory {

/// The first term of (3.1).
inline constexpr auto max_momentum =
    formula("clt.beta_max", {"mu", "L"},
            []<class T>(T mu, T L) -> T { return mu * mu / (2 * L * L + mu * mu); });

}  // namespace sgdcheck::theory
