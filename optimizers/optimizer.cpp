#include <sgdcheck/optimizers/optimizer.hpp>

#include <utility>

#include <sgdcheck/optimizers/require.hpp>
#include <sgdcheck/optimizers/rules.hpp>

namespace sgdcheck {

Real Schedule::operator()(const Real& n) const {
  // In the arithmetic of eta, or every step would pay for a power to 300 digits.
  const Real index = n + offset;
  return rules::step_size(eta, alpha, eta.is_symbolic() ? index : index.in(eta.arithmetic()));
}

Vector Iterate::flattened() const {
  Vector flat = x;
  for (const Vector& slot : memory) {
    flat = joined(std::move(flat), slot);
  }
  return flat;
}

Iterate Optimizer::start(Vector x, const Vector& v) const {
  std::vector<Vector> memory(slots, Vector(x.size()));
  if (!v.empty()) {
    memory.at(0) = v;
  }
  return {std::move(x), std::move(memory)};
}

Iterate Optimizer::step(Iterate from, const Vector& gradient, const Real& n) const {
  const Real eta = schedule(n);
  Vector state(1 + slots);
  for (std::size_t i = 0; i < from.x.size(); ++i) {
    state[0] = from.x[i];
    for (std::size_t slot = 0; slot < slots; ++slot) {
      state[1 + slot] = from.memory[slot][i];
    }
    rule(state, gradient.at(i), eta, momentum);
    from.x[i] = state[0];
    for (std::size_t slot = 0; slot < slots; ++slot) {
      from.memory[slot][i] = state[1 + slot];
    }
  }
  return from;
}

Iterate Optimizer::unflatten(const Vector& flat) const {
  const std::size_t d = flat.size() / (1 + slots);
  Iterate iterate{slice(flat, 0, d)};
  for (std::size_t slot = 1; slot <= slots; ++slot) {
    iterate.memory.push_back(slice(flat, slot * d, d));
  }
  return iterate;
}

Optimizer sgd(const Schedule& schedule) {
  return {"sgd", schedule, 0, 0,
          [](std::span<Real> state, const Real& g, const Real& eta, const Real& /*momentum*/) {
            rules::sgd(state[0], g, eta);
          }};
}

Optimizer momentum_sgd(const Schedule& schedule, const Real& beta) {
  require(beta, 0 <= beta && beta < 1, "the momentum beta must lie in [0, 1)");
  return {"momentum", schedule, beta, 1,
          [](std::span<Real> state, const Real& g, const Real& eta, const Real& momentum) {
            rules::momentum(state[0], state[1], g, eta, momentum);
          }};
}

Optimizer divergent_momentum_sgd(const Schedule& schedule, const Real& r) {
  require(r, r > 0, "the momentum scale r must be positive");
  return {"divergent-momentum", schedule, r, 1,
          [](std::span<Real> state, const Real& g, const Real& eta, const Real& momentum) {
            rules::divergent_momentum(state[0], state[1], g, eta, momentum);
          }};
}

Optimizer reference_optimizer(ReferenceMethod method, const Schedule& schedule,
                              const Real& momentum) {
  if (method == ReferenceMethod::sgd) {
    return sgd(schedule);
  }
  return method == ReferenceMethod::momentum ? momentum_sgd(schedule, momentum)
                                             : divergent_momentum_sgd(schedule, momentum);
}

}  // namespace sgdcheck
