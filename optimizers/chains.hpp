#pragma once

#include <functional>

#include <sgdcheck/optimizers/ensemble/ensemble.hpp>
#include <sgdcheck/optimizers/optimizer.hpp>

namespace sgdcheck {

/// ∇f(x, ξ), with ξ drawn from the randomness.
using StochasticGradient = std::function<Vector(const Vector& x, Randomness&)>;
using Start = std::function<Vector(Randomness&)>;

Start start_at(const Vector& x);
Start start_in_box(const Vector& low, const Vector& high);

/// The optimizer, started at rest, as a process whose observation is the last point.
Process chain(const Optimizer& optimizer, const StochasticGradient& gradient, const Start& start);

}  // namespace sgdcheck
