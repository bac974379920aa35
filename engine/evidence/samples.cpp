#include <sgdcheck/engine/evidence/samples.hpp>

#include <cmath>
#include <numbers>

#include <Eigen/Core>

namespace sgdcheck {
namespace {

using Eigen::Index;

/// One sample to a row.
Eigen::Map<const Eigen::MatrixXd> rows_of(const Samples& samples) {
  return {samples.coordinate(0).data(), static_cast<Index>(samples.size()),
          static_cast<Index>(samples.dimension())};
}

Eigen::Map<Eigen::MatrixXd> rows_of(Samples& samples) {
  return {samples.coordinate(0).data(), static_cast<Index>(samples.size()),
          static_cast<Index>(samples.dimension())};
}

Eigen::MatrixXd doubles(const Matrix& a) {
  return Eigen::MatrixXd::NullaryExpr(static_cast<Index>(a.rows()), static_cast<Index>(a.columns()),
                                      [&](Index i, Index j) { return a(i, j).to_double(); });
}

Eigen::RowVectorXd doubles(const Vector& a) { return doubles(Matrix(1, a)); }

Spectral diagonalised(const Eigen::MatrixXd& symmetric) {
  return diagonalise(Matrix(symmetric.rows(), symmetric.cols(), [&](std::size_t i, std::size_t j) {
    return Real::floating(symmetric(static_cast<Index>(i), static_cast<Index>(j)));
  }));
}

}  // namespace

std::size_t count_diverged(const Samples& samples) {
  return samples.size() - rows_of(samples).array().isFinite().rowwise().all().count();
}

Samples within(const Samples& samples, const Vector& centre, const Real& radius) {
  const Eigen::VectorXd distances =
      (rows_of(samples).rowwise() - doubles(centre)).rowwise().squaredNorm();
  const double limit = square(radius).to_double();
  std::vector<Index> near;
  for (Index i = 0; i < distances.size(); ++i) {
    if (distances[i] <= limit) {
      near.push_back(i);
    }
  }
  Samples result(samples.dimension(), near.size());
  rows_of(result) = rows_of(samples)(near, Eigen::all);
  return result;
}

Samples whitened(const Samples& samples, const Vector& centre, const Matrix& covariance) {
  const Matrix whitener = diagonalise(covariance).map([](const Real& v) { return 1 / sqrt(v); });
  Samples result(samples.dimension(), samples.size());
  rows_of(result) = (rows_of(samples).rowwise() - doubles(centre)).lazyProduct(doubles(whitener));
  return result;
}

// E⟨u, x⟩² = ⟨uuᵀ, E xxᵀ⟩ is linear in xxᵀ and uuᵀ has Frobenius norm 1. So Scheffé's interval over
// the symmetric matrices, with the largest variance among those of norm 1, covers every u.
SecondMoments second_moments(const Samples& samples) {
  if (samples.size() < least_asymptotic_samples) {
    return {{0, HUGE_VAL}, {0, HUGE_VAL}};
  }
  const auto x = rows_of(samples);
  const auto n = static_cast<double>(x.rows());
  const Eigen::MatrixXd moments = x.transpose().lazyProduct(x) / n;
  Eigen::MatrixXd deviations(x.rows(), x.cols() * (x.cols() + 1) / 2);
  for (Index i = 0, k = 0; i < x.cols(); ++i) {
    for (Index j = 0; j <= i; ++j, ++k) {
      const double weight = i == j ? 1 : std::numbers::sqrt2;
      deviations.col(k) = weight * (x.col(i).array() * x.col(j).array() - moments(i, j));
    }
  }
  const Vector variances =
      diagonalised(deviations.transpose().lazyProduct(deviations) / (n - 1)).values;
  const double standard_error = std::sqrt(variances.back().to_double() / n);
  const auto dimensions = static_cast<int>(deviations.cols());
  const Spectral axes = diagonalised(moments);
  const auto along = [&](Index axis) {
    const Eigen::VectorXd squares = x.lazyProduct(doubles(axes.basis).col(axis)).array().square();
    return Estimate{.value = axes.values[axis].to_double(),
                    .standard_error = standard_error,
                    .dimensions = dimensions,
                    .skewness = mean({squares.data(), samples.size()}).skewness};
  };
  return {along(0), along(x.cols() - 1)};
}

}  // namespace sgdcheck
