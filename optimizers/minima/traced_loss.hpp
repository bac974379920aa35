#pragma once

#include <functional>
#include <optional>

#include <sgdcheck/engine/numbers/derivatives.hpp>
#include <sgdcheck/optimizers/minima/model.hpp>

namespace sgdcheck::minima {

/// The loss of one row and its gradient, as terms.
struct TracedLoss {
  explicit TracedLoss(const Model& model);

  Vector inputs() const { return joined(joined(x, noise), columns); }

  Vector x;
  Vector noise;
  Vector columns;
  Real value;
  Vector slope;
};

/// For each step, whether it depends on an input that `is_chosen`.
std::vector<bool> dependence(const Tape& tape, const std::function<bool(std::size_t)>& is_chosen);

/// The tape's output as a term, with the steps replaced for which `replace` gives something. It
/// gets a step and the new terms of those before it.
Real rewritten(const Tape& tape, const Vector& inputs,
               const std::function<std::optional<Real>(std::size_t, const Vector&)>& replace);

/// Whether the step is a root or a power whose exponent may be no integer.
bool is_root(const Tape& tape, const Tape::Step& step);

}  // namespace sgdcheck::minima
