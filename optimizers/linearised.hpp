#pragma once

#include <cstddef>

#include <sgdcheck/optimizers/ensemble/ensemble.hpp>
#include <sgdcheck/optimizers/optimizer.hpp>

// The second moments of an optimizer on the gradient Ax + noise, without sampling. They follow
// from the update rule itself, which is linear in its state and its gradient.
namespace sgdcheck {

/// The covariance of the flattened Iterate after step n, from that before; S is the noise's.
Matrix propagate_covariance(const Optimizer& optimizer, const Matrix& A, const Matrix& S,
                            const Matrix& covariance, const Real& n);

/// The covariance of the flattened Iterate after `steps` steps from a fixed point, in doubles.
Matrix state_covariance(const Optimizer& optimizer, const Matrix& A, const Matrix& S,
                        std::size_t steps);

/// Its block for x.
Matrix point_covariance(const Optimizer& optimizer, const Matrix& A, const Matrix& S,
                        std::size_t steps);

/// The covariance of x that a constant step leaves unchanged, by a linear solve.
Matrix stationary_covariance(const Optimizer& optimizer, const Matrix& A, const Matrix& S);

/// Runs a recursion without noise on the ensemble runner, which is far faster than Real over long
/// horizons but works in doubles only. Where a violation is being confirmed, it runs in intervals.
Vector run_recursion(const Vector& start, std::size_t steps,
                     const std::function<Vector(const Vector& state, const Real& n)>& step);

}  // namespace sgdcheck
