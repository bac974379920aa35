#include <sgdcheck/engine/evidence/shapes.hpp>

#include <boost/math/distributions/normal.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sgdcheck {
namespace {

struct Corner {
  PlanePoint point;
  double value;
};

// The level crosses the edges of a cell 0, 2 or 4 times; neighbouring crossings are joined.
void add_crossings(const std::array<Corner, 4>& cell, double level,
                   std::vector<PlaneSegment>& out) {
  PlanePoints crossings;
  for (std::size_t i = 0; i < cell.size(); ++i) {
    const Corner& a = cell[i];
    const Corner& b = cell[(i + 1) % cell.size()];
    if ((a.value < level) != (b.value < level)) {
      const double t = (level - a.value) / (b.value - a.value);
      crossings.push_back(
          {std::lerp(a.point[0], b.point[0], t), std::lerp(a.point[1], b.point[1], t)});
    }
  }
  for (std::size_t i = 0; i < crossings.size(); i += 2) {
    out.push_back({crossings[i], crossings[i + 1]});
  }
}

}  // namespace

// The image of a circle under the Cholesky factor. Its squared radius is a quantile of χ²(2).
PlanePoints ellipse(const PlaneGaussian& law, double probability) {
  constexpr int sides = 96;
  const double radius = std::sqrt(-2 * std::log1p(-probability));
  const double a = std::sqrt(law.xx);
  const double b = a > 0 ? law.xy / a : 0;
  const double c = std::sqrt(std::max(0.0, law.yy - b * b));
  PlanePoints curve;
  for (int i = 0; i <= sides; ++i) {
    const double angle = 2 * std::numbers::pi * (i % sides) / sides;
    const double u = radius * std::cos(angle);
    const double v = radius * std::sin(angle);
    curve.push_back({law.mean[0] + a * u, law.mean[1] + b * u + c * v});
  }
  return curve;
}

std::vector<QuantilePair> normal_quantiles(std::vector<double> values, std::size_t most) {
  std::ranges::sort(values);
  const boost::math::normal normal;
  const auto n = static_cast<double>(values.size());
  const std::size_t count = std::min(most, values.size());
  std::vector<QuantilePair> pairs;
  for (std::size_t i = 0; i < count; ++i) {
    const double level = (static_cast<double>(i) + 0.5) / static_cast<double>(count);
    const double z = quantile(normal, level);
    pairs.push_back({z, values[static_cast<std::size_t>(level * n)],
                     std::sqrt(level * (1 - level) / n) / pdf(normal, z)});
  }
  return pairs;
}

std::vector<PlaneSegment> contours(const std::function<double(const PlanePoint&)>& f,
                                   const std::vector<double>& levels, const Interval& side,
                                   int cells) {
  const auto at = [&](int i) { return side.low + (side.high - side.low) * i / cells; };
  std::vector<PlaneSegment> segments;
  std::vector<Corner> below;
  for (int j = 0; j <= cells; ++j) {
    std::vector<Corner> above;
    for (int i = 0; i <= cells; ++i) {
      above.push_back({{at(i), at(j)}, f({at(i), at(j)})});
    }
    for (std::size_t i = 1; i < below.size(); ++i) {
      for (const double level : levels) {
        add_crossings({below[i - 1], below[i], above[i], above[i - 1]}, level, segments);
      }
    }
    below = std::move(above);
  }
  return segments;
}

}  // namespace sgdcheck
