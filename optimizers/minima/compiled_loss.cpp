#include <sgdcheck/optimizers/minima/compiled_loss.hpp>

#include <limits>

#include <sgdcheck/optimizers/minima/row_curvature.hpp>

namespace sgdcheck::minima {
namespace {

/// The vector code's exp, log and powers are less accurate than one rounding.
constexpr double roundings_of_an_operation = 4;

NoisePlan plan_for(const Model& model, const TracedLoss& loss, const Vector& terms,
                   std::size_t factors, bool has_branches) {
  return {model.noise, Tape(joined(joined(loss.noise, loss.x), loss.columns), terms), factors,
          has_branches};
}

}  // namespace

CompiledLoss::CompiledLoss(const Model& model)
    : loss(model),
      smoothed(model, loss),
      smoothed_slope(gradient(smoothed.value, loss.x)),
      mean_plan(plan_for(model, loss, {loss.value}, 1, smoothed.has_noisy_branches)),
      product_plan([this, model] {
        return plan_for(model, loss, loss.slope, 2, smoothed.has_noisy_branches);
      }),
      slopes([this] { return compile(joined({smoothed.value}, smoothed_slope)); }),
      curvatures([this] { return compile_curvatures(); }),
      along([this] { return compile_along(false); }),
      row_along([this] { return compile_along(true); }),
      values([this] {
        return compile({smoothed.value_with_kinks, rounding_of(smoothed.value_with_kinks)});
      }),
      chain_slopes([this] { return compile(joined({loss.value}, loss.slope)); }),
      products([this] { return compile_products(); }) {}

ensemble::Average CompiledLoss::compile(const Vector& terms, const Vector& second) const {
  return {
      {joined(joined(loss.x, second), {smoothed.width, smoothed.blur}), loss.noise, loss.columns},
      terms};
}

// To first order, each step's relative rounding reaches the loss times the step's adjoint (Higham,
// Accuracy and Stability of Numerical Algorithms, Section 3.3). The variables count as rounded too.
Real CompiledLoss::rounding_of(const Real& value) const {
  const Vector inputs = joined(loss.inputs(), {smoothed.width, smoothed.blur});
  const Tape tape(inputs, {value});
  const Vector steps = tape.values(inputs);
  const Vector weights = adjoints(tape, steps, tape.outputs().front());
  const bool has_branches =
      std::ranges::any_of(tape.steps(), [](const Tape::Step& step) { return arity(step.op) == 4; });
  Real sum;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (!weights[i].is(0) && (i < loss.x.size() || i >= inputs.size())) {
      // A branch that is not taken may be undefined.
      const Real share = abs(weights[i] * steps[i]);
      sum += has_branches ? branch(Op::if_equal, weights[i], 0, 0, share) : share;
    }
  }
  return Real::floating(roundings_of_an_operation * std::numeric_limits<double>::epsilon()) * sum;
}

ensemble::Average CompiledLoss::compile_curvatures() const {
  Vector terms{smoothed.value, rounding_of(smoothed.value)};
  for (const Real& slope : smoothed_slope) {
    terms.push_back(abs(slope));
  }
  for (std::size_t i = 0; i < loss.x.size(); ++i) {
    terms = joined(std::move(terms), gradient(smoothed_slope[i], slice(loss.x, 0, i + 1)));
  }
  return compile(terms);
}

ensemble::Average CompiledLoss::compile_along(bool of_row) const {
  const Vector direction = variables("direction", loss.x.size());
  const Real slope = dot(smoothed_slope, direction);
  const Vector product =
      of_row ? row_curvature_times(loss, smoothed, direction) : gradient(slope, loss.x);
  return compile(joined({smoothed.value, slope}, product), direction);
}

ensemble::Average CompiledLoss::compile_products() const {
  const Vector mean = variables("mean", loss.x.size());
  const Vector error = loss.slope - mean;
  Vector terms{loss.value};
  for (std::size_t i = 0; i < error.size(); ++i) {
    terms = joined(std::move(terms), error[i] * slice(error, 0, i + 1));
  }
  return compile(terms, mean);
}

}  // namespace sgdcheck::minima
