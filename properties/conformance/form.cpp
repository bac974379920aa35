#include <sgdcheck/properties/conformance/form.hpp>

#include <array>

#include <sgdcheck/optimizers/rules.hpp>

namespace sgdcheck::conformance {

std::vector<Form> forms_of(Method method) {
  switch (method) {
    case Method::sgd:
      return {Form::sgd};
    case Method::momentum:
      return {Form::inside, Form::outside};
    case Method::nesterov:
      return {Form::nesterov_inside, Form::nesterov_outside};
    default:
      return {Form::divergent};
  }
}

std::string to_string(Form form) {
  static constexpr std::array names{
      "plain SGD: x -= eta*g",
      "step inside: v = beta*v + eta*g; x -= v",
      "step outside: b = beta*b + g; x -= eta*b",
      "Nesterov, step inside: v = beta*v + eta*g; x -= beta*v + eta*g",
      "Nesterov, step outside: b = beta*b + g; x -= eta*(g + beta*b)",
      "divergent momentum: v = (1 - r*eta)*v + r*eta*g; x -= eta*v",
  };
  return names.at(static_cast<std::size_t>(form));
}

Coefficients Rule::at(double k) const {
  const double eta = rules::step_size(settings.step_size, settings.decay, k);
  const double beta = settings.momentum;
  const std::array<Coefficients, 6> of_each_form{{
      {.feed = eta, .carry = 1},
      {.keep = beta, .feed = eta, .carry = 1},
      {.keep = beta, .feed = 1, .carry = eta},
      {.keep = beta, .feed = eta, .carry = beta, .direct = eta},
      {.keep = beta, .feed = 1, .carry = eta * beta, .direct = eta},
      {.keep = 1 - settings.momentum * eta, .feed = settings.momentum * eta, .carry = eta},
  }};
  Coefficients step = of_each_form.at(static_cast<std::size_t>(form));
  step.coupled = weight_decay == WeightDecay::coupled ? settings.weight_decay : 0;
  step.shrink = weight_decay == WeightDecay::decoupled ? eta * settings.weight_decay : 0;
  return step;
}

ConstantStep::ConstantStep(Method method, const Hyperparameters& settings)
    : step(settings.step_size), beta(settings.momentum), looks_ahead(method == Method::nesterov) {
  if (method == Method::divergent_momentum) {
    beta = 1 - settings.momentum * settings.step_size;
    step *= settings.momentum * settings.step_size;
  }
}

double ConstantStep::stability_limit() const {
  return 2 * (1 + beta) / (looks_ahead ? 1 + 2 * beta : 1) / step;
}

std::vector<double> ConstantStep::path(double lambda, std::size_t steps) const {
  const double descent = 1 - step * lambda;
  const double root_sum = looks_ahead ? (1 + beta) * descent : beta + descent;
  const double root_product = looks_ahead ? beta * descent : beta;
  std::vector<double> x{1, looks_ahead ? root_sum - beta : descent};
  for (std::size_t k = 1; k < steps; ++k) {
    x.push_back(root_sum * x[k] - root_product * x[k - 1]);
  }
  return x;
}

}  // namespace sgdcheck::conformance
