#pragma once

#include <sgdcheck/optimizers/minima/expected_loss.hpp>
#include <sgdcheck/optimizers/minima/search/points.hpp>

namespace sgdcheck::minima {

/// Whether intervals show a slope that is too small for doubles: some partial derivative is 0
/// nowhere within the radii of the centre. False also if that would take too long. The centre first
/// goes to the floor of the valley that the `firm` modes form, in many digits; the Hessian's
/// inverse across that valley is the sum of their direction·directionᵀ/value.
bool has_hidden_slope(const ExpectedLoss& loss, const Point& centre, const Point& radii,
                      const std::vector<Mode>& firm);

}  // namespace sgdcheck::minima
