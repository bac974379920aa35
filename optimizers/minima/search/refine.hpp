#pragma once

#include <map>
#include <vector>

#include <sgdcheck/optimizers/minima/findings.hpp>
#include <sgdcheck/optimizers/minima/search/last_check.hpp>
#include <sgdcheck/optimizers/mixture/labels.hpp>

namespace sgdcheck::minima {

/// Where the first chains lead. They are independent, so the first are a fair sample of all.
struct Refinement {
  std::vector<Checked> minima;  ///< With unscaled points; their derivatives stay scaled.
  Labels labels;                ///< The minimum of each chain that was looked at, or `no_cluster`.
  /// How many finite chains led to no minimum, by cause. `settled` ones are on a ledge.
  std::map<Fate, std::size_t> failures;
  std::optional<LowerPoint> lower_point;
};

/// Whether a chain's end is not finite, or 10⁸ half-widths from the box.
bool has_diverged(const Model& model, const Samples& ends, std::size_t chain);

/// Refines chains in order until none is left or the budget is spent: on a stand-in if the loss is
/// costly, and then the distinct results on the loss itself, whose quadrature this may refine.
/// Descents from points of the box look for the minima that no chain reached.
Refinement refine(const Model& model, ExpectedLoss& loss, const Samples& ends, std::uint64_t seed);

}  // namespace sgdcheck::minima
