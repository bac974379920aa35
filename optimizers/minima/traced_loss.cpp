#include <sgdcheck/optimizers/minima/traced_loss.hpp>

#include <cmath>

namespace sgdcheck::minima {
namespace {

/// On a row with x = 0, a·x^b and sqrt(a·x) are constant, but the chain rule gives 0·∞.
Real with_constant_powers_of_zero(const Real& loss, const Vector& inputs,
                                  std::size_t first_column) {
  const Tape tape(inputs, {loss});
  const std::vector<bool> on_row =
      dependence(tape, [&](std::size_t i) { return i >= first_column; });
  return rewritten(tape, inputs, [&](std::size_t i, const Vector& values) -> std::optional<Real> {
    const Tape::Step& step = tape.steps()[i];
    if (!is_root(tape, step) || !on_row[step.operands[0]]) {
      return std::nullopt;
    }
    const Real& base = values[step.operands[0]];
    const Real safe = branch(Op::if_equal, base, 0, 1, base);
    if (step.op == Op::sqrt) {
      return branch(Op::if_equal, base, 0, 0, sqrt(safe));
    }
    const Real& exponent = values[step.operands[1]];
    const Real at_zero = branch(Op::if_less, 0, exponent, 0,
                                branch(Op::if_equal, exponent, 0, 1, Real::floating(HUGE_VAL)));
    return branch(Op::if_equal, base, 0, at_zero, pow(safe, exponent));
  });
}

}  // namespace

TracedLoss::TracedLoss(const Model& model)
    : x(variables("x", model.variables.size())),
      noise(variables("noise", model.noise.size())),
      columns(variables("column", model.data ? model.data->dimension() : 0)),
      value(with_constant_powers_of_zero(model.loss(inputs()), inputs(), x.size() + noise.size())),
      slope(gradient(value, x)) {}

std::vector<bool> dependence(const Tape& tape, const std::function<bool(std::size_t)>& is_chosen) {
  std::vector<bool> depends;
  for (const auto& [op, operands, constant] : tape.steps()) {
    depends.push_back(op == Op::variable
                          ? is_chosen(depends.size())
                          : std::ranges::any_of(std::span(operands).first(arity(op)),
                                                [&](std::size_t i) { return depends[i]; }));
  }
  return depends;
}

Real rewritten(const Tape& tape, const Vector& inputs,
               const std::function<std::optional<Real>(std::size_t, const Vector&)>& replace) {
  Vector values = inputs;
  while (values.size() < tape.steps().size()) {
    const std::optional<Real> replacement = replace(values.size(), values);
    values.push_back(replacement ? *replacement : tape.value_of(values.size(), values));
  }
  return values[tape.outputs().front()];
}

bool is_root(const Tape& tape, const Tape::Step& step) {
  if (step.op != Op::power) {
    return step.op == Op::sqrt;
  }
  const Tape::Step& exponent = tape.steps()[step.operands[1]];
  return exponent.op != Op::constant ||
         std::floor(exponent.constant.to_double()) != exponent.constant.to_double();
}

}  // namespace sgdcheck::minima
