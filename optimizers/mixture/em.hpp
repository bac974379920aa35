#pragma once

#include <vector>

#include <sgdcheck/optimizers/mixture/labels.hpp>

namespace sgdcheck {

struct Component {
  double weight = 0;
  std::vector<double> mean;
  std::vector<double> covariance;  ///< Row after row.
};

struct Mixture {
  std::vector<Component> components;
  Labels labels;              ///< The likeliest component of each point.
  double log_likelihood = 0;  ///< The mean over the points.
  std::size_t iterations = 0;
  bool converged = false;
};

struct EmSettings {
  /// EM stops once an iteration changes the mean log-likelihood by less.
  double tolerance = 1e-3;
  std::size_t most_iterations = 100;
};

/// Fits a Gaussian mixture with full covariances by EM, from the clusters of `start`, which labels
/// every point. The points must be finite. A component that loses all its points is dropped.
///
/// Points that coincide or lie on a line have no density, so each variance is raised by 1e-12 of
/// itself and of the variance of all points in that coordinate.
Mixture fit_mixture(const Samples& points, const Labels& start, const EmSettings& settings = {});

}  // namespace sgdcheck
