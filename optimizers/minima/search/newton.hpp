#pragma once

#include <sgdcheck/optimizers/minima/search/descent.hpp>

namespace sgdcheck::minima {

/// Newton's method in a trust region, from all starts at once, with the kinks rounded over `width`.
/// It takes the Hessian's eigenvalues by their size (Dauphin et al., 2014), so that saddles repel
/// it. The region starts small and grows only while the quadratic model holds, so that a descent
/// keeps to its basin. An end has the rounded risk, and as its error what a further descent may
/// gain.
std::vector<Descent> newton(Landscape& landscape, const std::vector<Point>& starts, int most_steps,
                            double width = 0);

}  // namespace sgdcheck::minima
