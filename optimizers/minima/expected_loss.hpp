#pragma once

#include <memory>
#include <vector>

#include <sgdcheck/optimizers/minima/model.hpp>

namespace sgdcheck::minima {

/// The loss averaged over all rows and over the noise, in doubles, vectorised and threaded, with
/// the same bits on any number of threads. Where the loss is undefined the results are NaN. Many
/// points at once are cheaper. Derivatives are those of the loss with its kinks rounded over
/// `width` half-widths of the box; see SmoothedLoss.
class ExpectedLoss {
 public:
  /// Its quadrature is as fine as points of the box need, within a limit.
  explicit ExpectedLoss(const Model& model);

  /// The same with a quadrature that is fine enough at these points too.
  ExpectedLoss resolved_at(const Samples& points) const;
  /// With at most about this many. If they are fewer, the errors leave out the quadrature's.
  ExpectedLoss on_fewer_nodes(std::size_t most) const;
  /// These rows alone, with weights that sum to 1 or, if there are none, equal ones.
  ExpectedLoss on_rows(const std::vector<std::size_t>& rows,
                       std::vector<double> weights = {}) const;

  std::size_t rows() const;
  std::size_t nodes() const;
  /// Roughly, the arithmetic operations of one gradient.
  double cost() const;
  /// Whether the average over the noise is exact up to rounding, as for a polynomial in it.
  bool is_exact() const;
  bool has_kinks() const;
  /// Over how many standard deviations the branches that noise switches are rounded; 0 without any.
  double blur() const;

  /// For each point, the risk with its kinks as they are, and a bound on its error from rounding
  /// and from the quadrature.
  Samples risks(const Samples& points) const;
  /// For each point, the risk and then its d partial derivatives.
  Samples slopes(const Samples& points, double width = 0) const;
  /// For each point, the risk's error from rounding, the mean size of each partial derivative over
  /// the rows and the noise, and the d² entries of the Hessian.
  Samples curvatures(const Samples& points, double width = 0) const;
  /// For each point followed by a direction v: the risk, its derivative along v, and the Hessian
  /// times v. Terms cancel within each row, so it keeps digits that the Hessian itself loses.
  Samples along(const Samples& points_and_directions, double width = 0) const;

  /// The same for each row, at one point and direction, with the row's own curvature.
  Samples along_on_each_row(const std::vector<double>& point_and_direction) const;
  /// For each row, its loss and the gradient that a chain follows.
  Samples slopes_on_each_row(const std::vector<double>& point) const;
  /// The covariance S of one step's gradient, with its batch; d × d, row after row.
  std::vector<double> gradient_noise(const std::vector<double>& point) const;

  /// Intervals that enclose the gradient over a box of intervals. Slow.
  Vector enclosed_slope(const Vector& box) const;

 private:
  struct Parts;
  explicit ExpectedLoss(Parts parts);

  std::shared_ptr<const Parts> parts_;
};

}  // namespace sgdcheck::minima
