#pragma once

#include <sgdcheck/cli/plots/plot.hpp>
#include <sgdcheck/fixtures/table_1.hpp>

namespace sgdcheck::cli {

/// Both panels, on the contours of the loss.
Plots experiment_plots(const Figure1& figure);
/// One plot for each minimum.
Plots experiment_plots(const Table1& table);

}  // namespace sgdcheck::cli
