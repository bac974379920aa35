#include <sgdcheck/optimizers/minima/chains.hpp>

#include <stdexcept>

#include <fmt/format.h>

#include <sgdcheck/engine/claims/statement.hpp>
#include <sgdcheck/optimizers/chains.hpp>
#include <sgdcheck/optimizers/ensemble/table.hpp>
#include <sgdcheck/optimizers/minima/traced_loss.hpp>

namespace sgdcheck::minima {
namespace {

Real draw(const NoiseVariable& noise, Randomness& random) {
  const Real first = Real::floating(noise.first);
  const Real second = Real::floating(noise.second);
  switch (noise.kind) {
    case NoiseVariable::Kind::normal:
      return first + second * random.gaussian();
    case NoiseVariable::Kind::uniform:
      return first + (second - first) * random.uniform();
    default:
      return select(random.uniform() < ratio(1, 2), Real(-1), Real(1));
  }
}

StochasticGradient stochastic_gradient(const Model& model) {
  if (model.batch < 1 || model.batch > largest_batch) {
    throw std::invalid_argument(
        fmt::format("the batch must be from 1 to {}, but it is {}", largest_batch, model.batch));
  }
  const TracedLoss loss(model);
  return [slope = Tape(loss.inputs(), loss.slope), noise = model.noise, batch = model.batch,
          table = model.data ? std::make_shared<const Table>(*model.data) : nullptr](
             const Vector& x, Randomness& random) {
    Vector shared = x;
    for (const NoiseVariable& variable : noise) {
      shared.push_back(draw(variable, random));
    }
    if (!table) {
      return slope(shared);
    }
    Vector sum(x.size());
    for (std::size_t i = 0; i < batch; ++i) {
      sum = sum + slope(joined(shared, random.row(table)));
    }
    return (1 / Real(batch)) * sum;
  };
}

}  // namespace

Optimizer optimizer_of(const Run& run) {
  const Real eta = Real::floating(run.step_size);
  const Schedule schedule =
      run.decay == 0 ? constant_step(eta) : polynomial_step(eta, Real::floating(run.decay));
  return reference_optimizer(run.method, schedule, Real::floating(run.momentum));
}

Process chains_of(const Model& model, const Run& run) {
  Vector low;
  Vector high;
  for (const Variable& variable : model.variables) {
    low.push_back(Real::floating(variable.low));
    high.push_back(Real::floating(variable.high));
  }
  return chain(optimizer_of(run), stochastic_gradient(model), start_in_box(low, high));
}

}  // namespace sgdcheck::minima
