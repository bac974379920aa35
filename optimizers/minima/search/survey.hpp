#pragma once

#include <cstdint>
#include <vector>

#include <sgdcheck/optimizers/minima/search/landscape.hpp>

namespace sgdcheck::minima {

/// What the surroundings of a critical point show it to be.
struct Survey {
  enum class Kind : std::uint8_t {
    minimum,
    ledge,    ///< A saddle, an inflection point, or a level set that leads to a way down.
    plateau,  ///< Level only because a slope that goes on for ever is lost in rounding.
    edge,     ///< Not critical: the slope is steep, and the curvature steeper still.
  };

  Kind kind = Kind::minimum;
  Site site;
  double risk_error = 0;  ///< Risks that differ by less are equal.
  double radius = 0;      ///< Descents that settle this near have found the same point.
  std::size_t flat_directions = 0;
  bool is_degenerate = false;  ///< It rises more slowly than a parabola in some direction.
  std::vector<Point> trail;    ///< Points of the same level set, if there is one.
  Point way_down;              ///< From a ledge.
};

/// Where the Hessian does not decide, walks along the valley's floor in each doubtful direction.
Survey survey(Landscape& landscape, Site site);

/// Whether a level path leads from a critical point to the surveyed set.
bool is_connected(Landscape& landscape, Site from, const Survey& set);

}  // namespace sgdcheck::minima
