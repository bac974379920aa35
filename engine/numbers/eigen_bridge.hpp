#pragma once

#include <algorithm>

#include <Eigen/Core>

#include <sgdcheck/engine/numbers/matrix.hpp>
#include <sgdcheck/engine/numbers/precision.hpp>
#include <sgdcheck/engine/numbers/representation.hpp>

// Between Matrix and Eigen. Internal to the engine. Eigen's generic traits serve for Boost's
// numbers; those that Boost 1.74 ships lack members that Eigen 3.4 needs.
namespace sgdcheck {

template <class Scalar>
using Dense = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic>;

inline Arithmetic arithmetic_of(const Matrix& a) {
  Arithmetic result = Arithmetic::exact;
  for (const Real& entry : a.entries()) {
    result = std::max(result, entry.arithmetic());
  }
  return result == Arithmetic::floating && precision().encloses_doubles ? Arithmetic::precise
                                                                        : result;
}

template <class Convert>
auto to_dense(const Matrix& a, Convert convert) {
  Dense<decltype(convert(Real()))> result(a.rows(), a.columns());
  for (Eigen::Index i = 0; i < result.rows(); ++i) {
    for (Eigen::Index j = 0; j < result.cols(); ++j) {
      result(i, j) = convert(a(i, j));
    }
  }
  return result;
}

template <class Scalar, class Convert>
Matrix from_dense(const Dense<Scalar>& a, Convert convert) {
  return Matrix(a.rows(), a.cols(), [&](std::size_t i, std::size_t j) {
    return convert(a(static_cast<Eigen::Index>(i), static_cast<Eigen::Index>(j)));
  });
}

}  // namespace sgdcheck
