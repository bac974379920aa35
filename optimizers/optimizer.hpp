#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include <sgdcheck/engine/numbers/matrix.hpp>

namespace sgdcheck {

/// Step n has size eta · (n + offset)^-alpha, from n = 1.
struct Schedule {
  Real eta;
  Real alpha;
  Real offset;

  Real operator()(const Real& n) const;
};

inline Schedule constant_step(const Real& gamma) { return {gamma, 0, 0}; }
inline Schedule polynomial_step(const Real& eta, const Real& alpha) { return {eta, alpha, 0}; }

/// The point, and whatever else an optimizer remembers.
struct Iterate {
  Vector x;
  /// One vector for each slot of memory; a momentum method keeps v in the first.
  std::vector<Vector> memory;

  const Vector& v() const { return memory.at(0); }
  /// x and then each slot, end to end.
  Vector flattened() const;
};

/// An update rule that acts on each coordinate alone, with its settings.
struct Optimizer {
  /// Updates `state`, which is one coordinate of x and of each slot of memory.
  using Rule = std::function<void(std::span<Real> state, const Real& g, const Real& eta,
                                  const Real& momentum)>;

  std::string name;
  Schedule schedule;
  Real momentum;  ///< β of (1.3) or r of (3.3).
  std::size_t slots = 0;
  Rule rule;

  /// At x, with the velocity v or at rest.
  Iterate start(Vector x, const Vector& v = {}) const;
  /// Step n, given the stochastic gradient at `from.x`.
  Iterate step(Iterate from, const Vector& gradient, const Real& n) const;
  Iterate unflatten(const Vector& flat) const;
};

Optimizer sgd(const Schedule& schedule);
/// SGD with a constant step, to be fed exact gradients.
inline Optimizer gradient_descent(const Real& gamma) { return sgd(constant_step(gamma)); }
/// Throws std::invalid_argument unless 0 ≤ β < 1.
Optimizer momentum_sgd(const Schedule& schedule, const Real& beta);
/// Throws std::invalid_argument unless r > 0.
Optimizer divergent_momentum_sgd(const Schedule& schedule, const Real& r);

enum class ReferenceMethod : std::uint8_t { sgd, momentum, divergent_momentum };

/// `momentum` is β or r, and SGD ignores it.
Optimizer reference_optimizer(ReferenceMethod method, const Schedule& schedule,
                              const Real& momentum);

}  // namespace sgdcheck
