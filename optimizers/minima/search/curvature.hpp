#pragma once

#include <sgdcheck/optimizers/minima/expected_loss.hpp>
#include <sgdcheck/optimizers/minima/search/points.hpp>

namespace sgdcheck::minima {

struct Curvature {
  double rounding = 0;  ///< A bound on the risk's error from rounding.
  /// The mean size of each partial derivative over the rows and the noise, before they cancel.
  Point gross_slopes;
  Square hessian;
  std::vector<Mode> modes;  ///< Empty unless the Hessian is finite.
};

/// At unscaled points, for variables counted in `units`. Eigenvalues that cancel out of the Hessian
/// are computed again row by row, which gives a fit the accuracy of QR and not of normal equations.
std::vector<Curvature> curvatures_at(const ExpectedLoss& loss, const std::vector<Point>& points,
                                     const Point& units, double width = 0);

/// Whether some variable's curvature grew by half, as that of a kink does when it is rounded less.
bool has_sharpened(const Curvature& before, const Curvature& after);

}  // namespace sgdcheck::minima
