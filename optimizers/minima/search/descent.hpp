#pragma once

#include <cstdint>
#include <vector>

#include <sgdcheck/optimizers/minima/search/landscape.hpp>

namespace sgdcheck::minima {

enum class Fate : std::uint8_t {
  settled,     ///< At a critical point with no clear way down. It need not be a minimum.
  undefined,   ///< The loss is not defined at the start.
  ran_away,    ///< Towards infinity, or along a plateau.
  stuck,       ///< On a slope: at a kink, or at the edge of the loss's domain.
  unfinished,  ///< Still descending after the last step allowed.
};

struct Descent {
  Site end;  ///< With its Hessian, if settled.
  Fate fate = Fate::unfinished;
};

/// Beyond this remoteness a point counts as infinite.
inline constexpr double horizon = 1e8;

/// An eigenvalue above this share of its `gross_form` is more than rounding.
inline constexpr double resolved_curvature = 1e-14;

/// Newton's method in a trust region, from all starts at once. It takes the Hessian's eigenvalues
/// by their size (Dauphin et al., 2014), so that saddles repel it. The region starts small and
/// grows only while the quadratic model holds, so that a descent keeps to its basin.
std::vector<Descent> descend(Landscape& landscape, const std::vector<Point>& starts,
                             int most_steps = 400);

}  // namespace sgdcheck::minima
