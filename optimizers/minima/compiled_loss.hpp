#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <utility>

#include <sgdcheck/optimizers/ensemble/average.hpp>
#include <sgdcheck/optimizers/minima/noise_grid.hpp>
#include <sgdcheck/optimizers/minima/smoothing.hpp>

namespace sgdcheck::minima {

/// Made at its first use, from any thread.
template <class T>
class Lazy {
 public:
  explicit Lazy(std::function<T()> make) : make_(std::move(make)) {}

  const T& operator*() const {
    std::call_once(once_, [this] { value_ = std::make_unique<const T>(make_()); });
    return *value_;
  }

 private:
  std::function<T()> make_;
  mutable std::once_flag once_;
  mutable std::unique_ptr<const T> value_;
};

/// What all subsets of the rows and all quadratures share. Each average takes a point, the noise
/// and a row. Its point is x, for some a second vector, and then the smoothing's width and blur.
/// Its first output is the loss. A triangle is a lower one, row after row.
class CompiledLoss {
 public:
  explicit CompiledLoss(const Model& model);

  TracedLoss loss;
  SmoothedLoss smoothed;
  Vector smoothed_slope;
  NoisePlan mean_plan;
  Lazy<NoisePlan> product_plan;

  // Of the smoothed loss.
  Lazy<ensemble::Average> slopes;  ///< The gradient.
  /// A bound on the loss's rounding error, the sizes of the gradient's entries, and the triangle of
  /// the Hessian.
  Lazy<ensemble::Average> curvatures;
  /// Given a direction: the derivative along it, and the Hessian times it.
  Lazy<ensemble::Average> along;
  /// The same with the row's own curvature, as row_curvature.hpp has it.
  Lazy<ensemble::Average> row_along;

  // With the kinks as they are.
  Lazy<ensemble::Average> values;        ///< A bound on the loss's rounding error.
  Lazy<ensemble::Average> chain_slopes;  ///< The gradient that a chain follows.
  /// Given the mean of that gradient: the triangle of its products about the mean.
  Lazy<ensemble::Average> products;

 private:
  ensemble::Average compile(const Vector& terms, const Vector& second = {}) const;
  Real rounding_of(const Real& value) const;
  ensemble::Average compile_curvatures() const;
  ensemble::Average compile_along(bool of_row) const;
  ensemble::Average compile_products() const;
};

}  // namespace sgdcheck::minima
