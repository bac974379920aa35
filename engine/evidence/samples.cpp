#include <sgdcheck/engine/evidence/samples.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include <Eigen/Core>

#include <sgdcheck/engine/evidence/sample_rows.hpp>

namespace sgdcheck {
namespace {

using Eigen::Index;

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

std::vector<double> sample_at(const Samples& samples, std::size_t index) {
  std::vector<double> point(samples.dimension());
  for (std::size_t j = 0; j < point.size(); ++j) {
    point[j] = samples.coordinate(j)[index];
  }
  return point;
}

Samples samples_of(const std::vector<std::vector<double>>& points, std::size_t dimension) {
  Samples samples(dimension, points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = 0; j < dimension; ++j) {
      samples.coordinate(j)[i] = points[i][j];
    }
  }
  return samples;
}

Samples selected(const Samples& samples, const std::vector<std::size_t>& indices) {
  Samples result(samples.dimension(), indices.size());
  for (std::size_t j = 0; j < samples.dimension(); ++j) {
    std::ranges::transform(indices, result.coordinate(j).begin(),
                           [&](std::size_t i) { return samples.coordinate(j)[i]; });
  }
  return result;
}

std::size_t count_diverged(const Samples& samples) {
  return samples.size() - rows_of(samples).array().isFinite().rowwise().all().count();
}

Samples within(const Samples& samples, const Vector& centre, const Real& radius) {
  const Eigen::VectorXd distances =
      (rows_of(samples).rowwise() - doubles(centre)).rowwise().squaredNorm();
  const double limit = square(radius).to_double();
  std::vector<std::size_t> near;
  for (Index i = 0; i < distances.size(); ++i) {
    if (distances[i] <= limit) {
      near.push_back(i);
    }
  }
  return selected(samples, near);
}

Samples whitened(const Samples& samples, const Vector& centre, const Matrix& covariance) {
  const Matrix whitener = diagonalise(covariance).map([](const Real& v) { return 1 / sqrt(v); });
  Samples result(samples.dimension(), samples.size());
  Eigen::Map<Eigen::MatrixXd>(result.coordinate(0).data(), rows_of(samples).rows(),
                              rows_of(samples).cols()) =
      (rows_of(samples).rowwise() - doubles(centre)).lazyProduct(doubles(whitener));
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
