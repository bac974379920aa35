#pragma once

#include <functional>
#include <optional>

#include <sgdcheck/optimizers/minima/expected_loss.hpp>

// Looking at the rows one by one.
namespace sgdcheck::minima {

/// Calls `visit` with the loss on one stretch of rows after another, and the index of its first.
void for_each_stretch(const ExpectedLoss& loss,
                      const std::function<void(const ExpectedLoss&, std::size_t)>& visit);

/// The loss on this many rows, or on all if there are no more. Rows that weigh far more than the
/// others, by their loss in the box or by a column, are kept; the rest are a fixed random sample.
ExpectedLoss on_fewer_rows(const Model& model, const ExpectedLoss& loss, std::size_t wanted);

/// The loss on few enough rows and nodes for thousands of Newton steps.
ExpectedLoss stand_in(const Model& model, const ExpectedLoss& loss);

/// Of some points of the box, the share at which the loss or its gradient is not finite.
struct Undefined {
  double share = 0;
  /// The first row that is so at the most points, unless all are so equally often.
  std::optional<std::size_t> row;
  std::size_t rows = 0;  ///< Those that are so as often as it.
};
Undefined where_undefined(const Model& model, const ExpectedLoss& loss);

}  // namespace sgdcheck::minima
