#pragma once

#include <sgdcheck/optimizers/minima/traced_loss.hpp>

namespace sgdcheck::minima {

/// The loss with its corners rounded, so that derivatives see them. Away from a corner it is the
/// loss itself.
///
/// A branch that the noise can switch is rounded over a few nodes of the quadrature. The average of
/// its derivatives then includes what the moving corner adds to those of the risk. The other
/// corners are *kinks*: a branch that the variables alone switch, or the zero of a root, where the
/// domain may end. They are rounded over `width`, which a descent takes towards 0.
struct SmoothedLoss {
  SmoothedLoss(const Model& model, const TracedLoss& loss);

  Real width = Real::variable("width");  ///< In half-widths of the box.
  Real blur = Real::variable("blur");    ///< In standard deviations of the noise.
  bool has_kinks = false;
  bool has_noisy_branches = false;
  Real value;
  Real value_with_kinks;  ///< Without `width`.
};

}  // namespace sgdcheck::minima
