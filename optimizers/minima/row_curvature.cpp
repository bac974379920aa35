#include <sgdcheck/optimizers/minima/row_curvature.hpp>

#include <set>

namespace sgdcheck::minima {
namespace {

/// The earliest step through which all of the variables' influence on the row's part passes.
std::size_t prediction_of(const Tape& tape, const TracedLoss& loss) {
  const std::size_t first_column = loss.x.size() + loss.noise.size();
  const auto on_variables = dependence(tape, [&](std::size_t i) { return i < loss.x.size(); });
  const auto on_row = dependence(tape, [&](std::size_t i) {
    return first_column <= i && i < first_column + loss.columns.size();
  });
  std::size_t prediction = tape.outputs().front();
  bool is_outer_sum = true;
  // Until some path reaches a variable, after which no later step can be on every path.
  for (std::set<std::size_t> pending{prediction}; !pending.empty() && on_row[*pending.rbegin()];) {
    const std::size_t last = pending.extract(std::prev(pending.end())).value();
    prediction = pending.empty() ? last : prediction;
    const Tape::Step& step = tape.steps()[last];
    is_outer_sum = is_outer_sum && is_sum(step.op);
    for (const std::size_t operand : std::span(step.operands).first(arity(step.op))) {
      if (on_variables[operand] && (on_row[operand] || !is_outer_sum)) {
        pending.insert(operand);
      }
    }
  }
  return prediction;
}

}  // namespace

Vector row_curvature_times(const TracedLoss& loss, const SmoothedLoss& smoothed,
                           const Vector& direction) {
  const Vector inputs = joined(loss.inputs(), {smoothed.width, smoothed.blur});
  const Tape tape(inputs, {smoothed.value_with_kinks});
  const std::size_t step = prediction_of(tape, loss);
  const Real p = Real::variable("prediction");
  const Real outer = rewritten(tape, inputs, [&](std::size_t i, const Vector& /*values*/) {
    return i == step ? std::optional(p) : std::nullopt;
  });
  const Real bend = gradient(gradient(outer, {p}).front(), {p}).front();
  if (bend.is(0)) {
    return gradient(dot(gradient(smoothed.value_with_kinks, loss.x), direction), loss.x);
  }
  const Real prediction = tape.values(inputs)[step];
  const Vector slope = gradient(prediction, loss.x);
  return Tape({p}, {bend})({prediction}).front() * dot(slope, direction) * slope;
}

}  // namespace sgdcheck::minima
