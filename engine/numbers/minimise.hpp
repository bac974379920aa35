#pragma once

#include <functional>

#include <sgdcheck/engine/numbers/real.hpp>

namespace sgdcheck {

/// The minimiser of a unimodal function on [low, high], to about 18 digits of the interval's
/// length, by Brent's method in high precision.
Real minimise(const std::function<Real(const Real&)>& function, const Real& low, const Real& high);

}  // namespace sgdcheck
