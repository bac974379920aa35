#pragma once

#include <cstdint>
#include <vector>

#include <sgdcheck/optimizers/minima/search/landscape.hpp>

namespace sgdcheck::minima {

enum class Fate : std::uint8_t {
  settled,     ///< At a critical point with no clear way down. It need not be a minimum.
  undefined,   ///< The loss is not defined at the start.
  ran_away,    ///< Towards infinity, or along a plateau.
  stuck,       ///< On a slope, where the loss becomes undefined or rounding hides the way.
  unfinished,  ///< Still descending after the last step allowed.
};

struct Descent {
  Site end;  ///< With the risk as it is and its error; with its curvature, if settled.
  Fate fate = Fate::unfinished;
  /// At a kink or an edge: the width over which its derivatives round it. Otherwise 0.
  double kink_width = 0;
};

/// Lengths are in half-widths of the box.
struct DescentSettings {
  int most_steps = 400;       ///< For each width.
  double first_width = 1e-3;  ///< Over which kinks are rounded.
};

/// Descends from all starts at once. Kinks are rounded, and then less and less until that no longer
/// changes the risk.
std::vector<Descent> descend(Landscape& landscape, const std::vector<Point>& starts,
                             const DescentSettings& settings = {});

}  // namespace sgdcheck::minima
