#pragma once

#include <Eigen/Core>

#include <sgdcheck/engine/evidence/samples.hpp>

// Samples as an Eigen matrix. Internal to this folder.
namespace sgdcheck::mixture {

using Eigen::Index;
using Rows = Eigen::Map<const Eigen::MatrixXd>;

/// One sample to a row.
inline Rows rows_of(const Samples& samples) {
  return {samples.coordinate(0).data(), static_cast<Index>(samples.size()),
          static_cast<Index>(samples.dimension())};
}

/// Sets `squares` to the squared distance of each row from the point.
inline void squared_distances(const Rows& x, const Eigen::RowVectorXd& point,
                              Eigen::ArrayXd& squares) {
  squares.setZero(x.rows());
  for (Index j = 0; j < x.cols(); ++j) {
    squares += (x.col(j).array() - point[j]).square();
  }
}

inline Eigen::ArrayXd variances(const Rows& x) {
  return Eigen::ArrayXd::NullaryExpr(
      x.cols(), [&](Index j) { return (x.col(j).array() - x.col(j).mean()).square().mean(); });
}

}  // namespace sgdcheck::mixture
