#pragma once

#include <map>
#include <vector>

#include <sgdcheck/optimizers/minima/search/descent.hpp>
#include <sgdcheck/optimizers/minima/search/survey.hpp>
#include <sgdcheck/optimizers/mixture/labels.hpp>

namespace sgdcheck::minima {

/// Where the first chains lead. They are independent, so the first are a fair sample of all.
struct Refinement {
  std::vector<Survey> minima;  ///< With unscaled points; their derivatives stay scaled.
  Labels labels;               ///< The minimum of each chain that was looked at, or `no_cluster`.
  /// How many finite chains led to no minimum, by cause. `settled` ones are on a ledge.
  std::map<Fate, std::size_t> failures;
};

/// Whether a chain's end is not finite, or beyond the horizon.
bool has_diverged(const Model& model, const Samples& ends, std::size_t chain);

/// Refines chains in order until none is left or the budget is spent: on a subset of the rows if
/// there are many, and then the distinct results on all rows. Descents from points of the box look
/// for the minima that no chain reached.
Refinement refine(const Model& model, const ExpectedLoss& loss, const Samples& ends,
                  std::uint64_t seed);

}  // namespace sgdcheck::minima
