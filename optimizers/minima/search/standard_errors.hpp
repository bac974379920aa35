#pragma once

#include <sgdcheck/optimizers/minima/expected_loss.hpp>
#include <sgdcheck/optimizers/minima/findings.hpp>
#include <sgdcheck/optimizers/minima/search/points.hpp>

namespace sgdcheck::minima {

/// Of a minimum of the risk over independent rows, whose Hessian has these positive modes.
StandardErrors standard_errors(const ExpectedLoss& loss, const Point& minimum,
                               const std::vector<Mode>& modes);

}  // namespace sgdcheck::minima
