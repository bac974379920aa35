#pragma once

#include <memory>
#include <vector>

#include <sgdcheck/optimizers/minima/model.hpp>

namespace sgdcheck::minima {

/// The loss averaged over all rows and over the noise, in doubles, vectorised and threaded. It is a
/// deterministic smooth function, with the same bits on any number of threads. Where the loss is
/// undefined the results are NaN. Matrices are d × d, row after row.
class ExpectedLoss {
 public:
  explicit ExpectedLoss(const Model& model);

  /// The same on a fixed random subset of at most this many rows: a cheap stand-in.
  ExpectedLoss on_fewer_rows(std::size_t rows) const;
  /// Roughly, the arithmetic operations of one gradient.
  double cost() const;
  /// Whether the average over the noise is exact up to rounding, and not a quadrature's estimate.
  /// It is exact where the loss is a polynomial in the noise, apart from signs.
  bool is_exact() const;

  /// For each point, the risk and then its d partial derivatives. Many points at once are cheaper.
  Samples slopes(const Samples& points) const;
  /// For each point, the d² entries of the Hessian.
  Samples hessians(const Samples& points) const;

  struct GradientNoise {
    std::vector<double> of_step;  ///< The covariance S of one step's gradient, with its batch.
    std::vector<double> of_row;   ///< Over the rows, of a row's mean gradient. 0 without data.
  };
  GradientNoise gradient_noise(const std::vector<double>& point) const;

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace sgdcheck::minima
