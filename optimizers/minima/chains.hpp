#pragma once

#include <sgdcheck/optimizers/ensemble/ensemble.hpp>
#include <sgdcheck/optimizers/minima/model.hpp>
#include <sgdcheck/optimizers/optimizer.hpp>

namespace sgdcheck::minima {

constexpr std::size_t largest_batch = 1024;

/// Throws std::invalid_argument on a momentum that the method does not allow.
Optimizer optimizer_of(const Run& run);

/// Chains from the starting box, on the derivative of the loss; each observes its last point.
/// The process holds its own copy of the data, so keep it to run an ensemble in parts.
Process chains_of(const Model& model, const Run& run);

}  // namespace sgdcheck::minima
