#pragma once

#include <sgdcheck/optimizers/minima/search/last_check.hpp>

namespace sgdcheck::minima {

/// Where uniform noise ends, a jump that it switches leaves a kink in the risk, which the
/// quadrature rounds. Marks the minima at such kinks, and moves them to where an exact average
/// would have them. Their points are unscaled.
void sharpen_noise_corners(const Model& model, const ExpectedLoss& loss,
                           std::vector<Checked>& minima);

}  // namespace sgdcheck::minima
