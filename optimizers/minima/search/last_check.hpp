#pragma once

#include <cstdint>
#include <vector>

#include <sgdcheck/optimizers/minima/search/descent.hpp>

namespace sgdcheck::minima {

/// What the risks around the end of a descent show it to be.
struct Checked {
  enum class Kind : std::uint8_t {
    minimum,
    ledge,    ///< A saddle, an inflection point, or a level set that leads to a way down.
    plateau,  ///< Level only because a slope is lost in rounding.
    unclear,  ///< Descents from beside it neither return nor get lower.
  };

  Kind kind = Kind::minimum;
  Site site;
  double kink_width = 0;  ///< See Descent.
  /// For each mode of the site: how far along it the errors leave the minimum's place open.
  Point radii;
  std::size_t flat_directions = 0;
  bool is_degenerate = false;  ///< It rises more slowly than a parabola in some direction.
  bool has_ends = false;       ///< Its level set could not be followed for ever in some direction.
  std::vector<Point> trail;    ///< Points of the same level set, if there is one.
  Point way_down;              ///< From a ledge.
};

/// A minimum is lower than the points on both sides along every mode, by more than their errors, or
/// level with the floor of its valley along its flat directions.
Checked last_check(Landscape& landscape, Descent descent);

}  // namespace sgdcheck::minima
