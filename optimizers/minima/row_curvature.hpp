#pragma once

#include <sgdcheck/optimizers/minima/smoothing.hpp>

namespace sgdcheck::minima {

/// A row's own curvature times a direction, for its leverage.
///
/// Where the loss is ρ(prediction) plus terms without data, it is that of Gauss and Newton:
/// ρ″·∇p·∇pᵀ. The rest of the Hessian is the residual times the prediction's curvature, which
/// cancels over the rows but dwarfs a single row's part in a narrow valley. Otherwise it is the
/// whole Hessian.
Vector row_curvature_times(const TracedLoss& loss, const SmoothedLoss& smoothed,
                           const Vector& direction);

}  // namespace sgdcheck::minima
