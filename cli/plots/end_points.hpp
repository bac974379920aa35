#pragma once

#include <sgdcheck/cli/plots/plot.hpp>
#include <sgdcheck/optimizers/minima/findings.hpp>

namespace sgdcheck::cli {

/// The first two coordinates of the first `most` samples.
PlanePoints plane_points(const Samples& samples, std::size_t most);

/// Where the chains ended, and how they spread at the best few minima.
Plots end_point_plots(const minima::Model& model, const minima::Findings& findings);
/// The spread of a small ensemble at the global minimum of W2.
Plots w2_plots(std::uint64_t seed);

}  // namespace sgdcheck::cli
