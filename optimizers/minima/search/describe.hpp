#pragma once

#include <vector>

#include <sgdcheck/optimizers/minima/expected_loss.hpp>
#include <sgdcheck/optimizers/minima/findings.hpp>

namespace sgdcheck::minima {

/// Fills in what the papers say of a minimum whose `point`, `is_smooth` and `flat_directions` are
/// set. `chains` are the ends of those in its basin. Without `is_curved`, some direction that is
/// not flat has no curvature either, and neither paper applies.
void describe(Minimum& minimum, bool is_curved, const Samples& chains, const Model& model,
              const ExpectedLoss& loss, const Run& run);

}  // namespace sgdcheck::minima
