#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <sgdcheck/properties/conformance/black_box.hpp>

// The correct ways to write each method, and what follows from them for a constant step.
namespace sgdcheck::conformance {

/// Inside, the step size multiplies the gradient as it enters the velocity; outside, the velocity.
enum class Form : std::uint8_t {
  sgd,
  inside,
  outside,
  nesterov_inside,
  nesterov_outside,
  divergent,
};

std::vector<Form> forms_of(Method method);
std::string to_string(Form form);

/// One step of any form: g += coupled·x; v = keep·v + feed·g; x −= carry·v + direct·g + shrink·x.
struct Coefficients {
  double keep = 0;
  double feed = 0;
  double carry = 0;
  double direct = 0;
  double coupled = 0;
  double shrink = 0;
  double clip = HUGE_VAL;  ///< Only a faulty rule limits |g|.
};

struct Rule {
  Form form;
  Hyperparameters settings;
  WeightDecay weight_decay = WeightDecay::none;

  /// Step k, from k = 1.
  Coefficients at(double k) const;
};

/// With a constant step every form is heavy ball or Nesterov's method with this step and momentum.
struct ConstantStep {
  ConstantStep(Method method, const Hyperparameters& settings);

  double step;
  double beta;
  bool looks_ahead;

  /// The move per step that a constant unit gradient leads to.
  double gain() const { return step / (1 - beta); }
  /// The iterates converge exactly on curvatures below this.
  double stability_limit() const;
  /// x₀ = 1, x₁, …, from rest on the loss λx²/2, by the characteristic polynomial.
  std::vector<double> path(double lambda, std::size_t steps) const;
};

}  // namespace sgdcheck::conformance
