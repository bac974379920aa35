#pragma once

#include <sgdcheck/engine/numbers/derivatives.hpp>
#include <sgdcheck/optimizers/minima/model.hpp>

namespace sgdcheck::minima {

/// The loss of one row and its gradient, as terms.
struct TracedLoss {
  explicit TracedLoss(const Model& model)
      : x(variables("x", model.variables.size())),
        noise(variables("noise", model.noise.size())),
        columns(variables("column", model.data ? model.data->dimension() : 0)),
        value(model.loss(inputs())),
        slope(gradient(value, x)) {}

  Vector inputs() const { return joined(joined(x, noise), columns); }

  Vector x;
  Vector noise;
  Vector columns;
  Real value;
  Vector slope;
};

}  // namespace sgdcheck::minima
