#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <sgdcheck/engine/evidence/shapes.hpp>

// What cli/html/plots.js draws.
namespace sgdcheck::cli {

/// `points` are many and small, `markers` and `crosses` few and large. A `band` is a filled
/// outline.
enum class Mark : std::uint8_t { line, thin_line, dashes, points, markers, crosses, band };
enum class Ink : std::uint8_t { blue, orange, green, black, grey };

struct Series {
  std::string label;  ///< Without one, it is not in the legend.
  Mark mark;
  Ink ink;
  PlanePoints points;  ///< A line has a gap at a point that is not finite.
};

struct Axis {
  std::string label;
  std::optional<Interval> range;  ///< By default, that of the data.
  bool is_logarithmic = false;
};

struct Plot {
  std::string title;
  std::string caption;
  Axis x;
  Axis y;
  std::vector<Series> series;  ///< Later ones are drawn on top.
};

using Plots = std::vector<Plot>;

/// The outline of the band between two curves.
inline PlanePoints between(PlanePoints lower, const PlanePoints& upper) {
  lower.insert(lower.end(), upper.rbegin(), upper.rend());
  return lower;
}

inline PlanePoints vertical(double x, const Interval& y) { return {{x, y.low}, {x, y.high}}; }

}  // namespace sgdcheck::cli
