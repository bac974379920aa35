#pragma once

#include <array>
#include <functional>
#include <vector>

#include <sgdcheck/engine/evidence/estimate.hpp>

// Curves for drawing a sample beside its predicted law, and a function of two variables.
namespace sgdcheck {

using PlanePoint = std::array<double, 2>;
using PlanePoints = std::vector<PlanePoint>;

struct PlaneGaussian {
  PlanePoint mean;
  double xx;
  double xy;
  double yy;
};

/// The closed curve of equal density that holds `probability` of the law.
PlanePoints ellipse(const PlaneGaussian& law, double probability);

struct QuantilePair {
  double normal;
  double observed;
  /// The standard error of `observed` for a large standard normal sample.
  double error;
};

/// The quantiles at the levels (i + ½)/k, for k = min(`most`, the number of values).
std::vector<QuantilePair> normal_quantiles(std::vector<double> values, std::size_t most);

using PlaneSegment = std::array<PlanePoint, 2>;

/// Where f equals one of the levels on the square `side`², by marching squares on cells² cells.
std::vector<PlaneSegment> contours(const std::function<double(const PlanePoint&)>& f,
                                   const std::vector<double>& levels, const Interval& side,
                                   int cells);

}  // namespace sgdcheck
