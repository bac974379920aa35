#pragma once

#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include <sgdcheck/optimizers/minima/model.hpp>

namespace sgdcheck::minima {

constexpr NoiseVariable standard_normal{NoiseVariable::Kind::normal, 0, 1};
constexpr NoiseVariable random_sign{NoiseVariable::Kind::rademacher};

inline Model model_of(std::size_t dimension, std::vector<NoiseVariable> noise,
                      std::function<Real(const Vector&)> loss) {
  return {.variables = std::vector<Variable>(dimension, {"x", 1, 1}),
          .noise = std::move(noise),
          .loss = std::move(loss)};
}

/// Irregular numbers in [1, 3].
inline Samples scattered(std::size_t dimension, std::size_t size) {
  Samples samples(dimension, size);
  for (std::size_t j = 0; j < dimension; ++j) {
    for (std::size_t i = 0; i < size; ++i) {
      samples.coordinate(j)[i] = 2 + std::sin(static_cast<double>((i + 1) * (i + j + 2)));
    }
  }
  return samples;
}

/// Two variables and two columns, with noise that enters the gradient through a column.
inline Model noisy_fit(std::size_t rows, std::size_t batch) {
  Model model = model_of(2, {random_sign}, [](const Vector& v) {
    return square(v[0] * exp(-v[1] * v[3]) - v[4] + v[2] * v[3]);
  });
  model.data = std::make_shared<const Samples>(scattered(2, rows));
  model.batch = batch;
  return model;
}

}  // namespace sgdcheck::minima
