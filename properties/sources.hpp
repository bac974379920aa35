#pragma once

#include <string>
#include <utility>

#include <sgdcheck/engine/claims/claim.hpp>

namespace sgdcheck {

/// Optimal asymptotic rates for (stochastic) gradient descent under the local PL-condition.
inline Source kassing_kruse(std::string place) { return {"Kassing and Kruse", std::move(place)}; }

/// Stable convergence of stochastic gradient descent for non-convex objectives.
inline Source bonnerjee_han_wu(std::string place) {
  return {"Bonnerjee, Han and Wu", std::move(place)};
}

}  // namespace sgdcheck
