#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <sgdcheck/engine/evidence/samples.hpp>
#include <sgdcheck/optimizers/optimizer.hpp>

// A user's own problem, and how to run chains on it.
namespace sgdcheck::minima {

/// Drawn afresh for each step.
struct NoiseVariable {
  enum class Kind : std::uint8_t { normal, uniform, rademacher };

  Kind kind = Kind::normal;
  double first = 0;   ///< The mean, or the lower end.
  double second = 1;  ///< The standard deviation, or the upper end.
};

struct Variable {
  std::string name;
  double low;  ///< Chains start uniformly from `low` to `high`.
  double high;
};

struct Model {
  std::vector<Variable> variables;
  std::vector<NoiseVariable> noise;
  /// One sample for each row, with the used columns as its coordinates; null without data.
  std::shared_ptr<const Samples> data;
  /// By index, the numbers that the user knows rows by. A row that is left out follows the last.
  std::map<std::size_t, std::size_t> row_numbers{{0, 1}};
  /// Rows for each step, drawn with replacement. They share that step's noise.
  std::size_t batch = 1;
  /// Of one row. It is called on terms: the variables, then the noise, then the columns.
  std::function<Real(const Vector& values)> loss;
};

using Method = ReferenceMethod;

/// Step n has the size step_size · n^-decay.
struct Run {
  Method method = Method::sgd;
  double momentum = 0;  ///< β, or r.
  double step_size = 0;
  double decay = 0;
  std::size_t chains = 0;
  std::size_t steps = 0;
};

/// What the user fixed of a Run.
struct RunRequest {
  std::optional<Method> method;
  std::optional<double> momentum;
  std::optional<double> step_size;
  std::optional<double> decay;
  std::optional<std::size_t> chains;
  std::optional<std::size_t> steps;
};

}  // namespace sgdcheck::minima
