#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <sgdcheck/engine/evidence/estimate.hpp>
#include <sgdcheck/engine/numbers/matrix.hpp>

namespace sgdcheck {

/// Independent random vectors, stored coordinate by coordinate.
class Samples {
 public:
  Samples(std::size_t dimension, std::size_t size)
      : dimension_(dimension), size_(size), values_(dimension * size) {}

  std::size_t dimension() const { return dimension_; }
  std::size_t size() const { return size_; }
  std::span<const double> coordinate(std::size_t j) const {
    return std::span(values_).subspan(j * size_, size_);
  }
  std::span<double> coordinate(std::size_t j) {
    return std::span(values_).subspan(j * size_, size_);
  }

 private:
  std::size_t dimension_;
  std::size_t size_;
  std::vector<double> values_;
};

std::vector<double> sample_at(const Samples& samples, std::size_t index);
Samples samples_of(const std::vector<std::vector<double>>& points, std::size_t dimension);
Samples selected(const Samples& samples, const std::vector<std::size_t>& indices);

/// How many samples have an infinite or NaN coordinate.
std::size_t count_diverged(const Samples& samples);
/// The samples within `radius` of `centre`.
Samples within(const Samples& samples, const Vector& centre, const Real& radius);
/// covariance^(-1/2) (x − centre): mean 0 and covariance I if the prediction is right.
Samples whitened(const Samples& samples, const Vector& centre, const Matrix& covariance);

/// The extremes of E⟨u, x⟩² over unit vectors u, with intervals that hold in all directions at
/// once.
struct SecondMoments {
  Estimate least;
  Estimate greatest;
};
SecondMoments second_moments(const Samples& samples);

}  // namespace sgdcheck
