#pragma once

#include <sgdcheck/optimizers/minima/search/last_check.hpp>

// Walking along the floor of a valley, where the Hessian does not decide.
namespace sgdcheck::minima {

/// Walks both ways along a mode. It finds a way down, a flat direction, a plateau, or a rise.
void explore(Landscape& landscape, std::size_t mode, Checked& set);

/// Descends from a few points around, in no special direction, to find a way down between the
/// modes.
void look_between_modes(Landscape& landscape, Checked& set);

/// Whether a level path leads from a critical point to the set.
bool is_connected(Landscape& landscape, Site from, const Checked& set);

}  // namespace sgdcheck::minima
