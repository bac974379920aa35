#pragma once

#include <Eigen/Core>

#include <sgdcheck/engine/evidence/samples.hpp>

// Samples as an Eigen matrix. It is not installed.
namespace sgdcheck {

using Rows = Eigen::Map<const Eigen::MatrixXd>;

/// One sample to a row.
inline Rows rows_of(const Samples& samples) {
  return {samples.coordinate(0).data(), static_cast<Eigen::Index>(samples.size()),
          static_cast<Eigen::Index>(samples.dimension())};
}

}  // namespace sgdcheck
