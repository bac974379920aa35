#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>

#include <sgdcheck/engine/evidence/samples.hpp>

namespace sgdcheck::ensemble {

struct Stage;

/// The values that a group of variables runs through, one sample at a time.
struct Axis {
  const Samples* values;
  std::span<const double> weights;  ///< They sum to 1. Empty for equal ones.
};

/// Terms in three groups of variables, compiled to be averaged over two of the groups.
class Average {
 public:
  Average(const std::array<Vector, 3>& variables, const Vector& terms);

  /// For each sample of the axis `kept`, the terms' means over all pairs from the other two. The
  /// order of each sum depends on the sizes of those two alone, and not on threads.
  Samples operator()(const std::array<Axis, 3>& axes, std::size_t kept) const;
  /// The instructions of one evaluation.
  std::size_t operations() const;

 private:
  std::size_t outputs_;
  std::shared_ptr<const Stage> stage_;
};

}  // namespace sgdcheck::ensemble
