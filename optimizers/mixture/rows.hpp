#pragma once

#include <Eigen/Core>

#include <sgdcheck/engine/evidence/sample_rows.hpp>

// Sums over rows of samples. Internal to this folder.
namespace sgdcheck::mixture {

using Eigen::Index;

/// Rows are taken in blocks that stay in the cache.
constexpr Index block = 256;

/// Sets `squares` to the squared distance of each row from the point, two columns to a pass.
inline void squared_distances(const Eigen::Ref<const Eigen::MatrixXd>& x,
                              const Eigen::RowVectorXd& point, Eigen::Ref<Eigen::ArrayXd> squares) {
  const auto square = [&](Index j) { return (x.col(j).array() - point[j]).square(); };
  const Index first = 2 - x.cols() % 2;
  if (x.cols() == 0) {
    squares.setZero();
  } else if (first == 1) {
    squares = square(0);
  } else {
    squares = square(0) + square(1);
  }
  for (Index j = first; j < x.cols(); j += 2) {
    squares += square(j) + square(j + 1);
  }
}

inline Eigen::ArrayXd variances(const Rows& x) {
  return Eigen::ArrayXd::NullaryExpr(
      x.cols(), [&](Index j) { return (x.col(j).array() - x.col(j).mean()).square().mean(); });
}

}  // namespace sgdcheck::mixture
