#pragma once

#include <sgdcheck/cli/plots/plot.hpp>
#include <sgdcheck/optimizers/tuning.hpp>

namespace sgdcheck::cli {

/// m(γ) beside φ(γ), and SGD on the worst case at the user's step, or else at γ*. Leaves out what
/// is beyond the range of a double.
Plots rate_plots(const Tuning& values, std::uint64_t seed);

}  // namespace sgdcheck::cli
