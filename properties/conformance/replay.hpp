#pragma once

#include <sgdcheck/properties/conformance/bench.hpp>

// Feeding a run's gradients to a rule, with a running bound on what rounding can explain.
namespace sgdcheck::conformance {

struct Rounding {
  explicit Rounding(Precision precision)
      : unit(precision == Precision::float32 ? 0x1p-24 : 0x1p-53),
        underflow(precision == Precision::float32 ? 0x1p-126 : 0x1p-900) {}

  double unit;
  double underflow;  ///< Anything smaller may be flushed to 0.
};

/// A number that the optimizer produced, against the one that it should have.
struct Gap {
  double found = 0;
  double expected = 0;
  double bound = 1;
  std::size_t step = 0;
  std::size_t coordinate = 0;

  double error() const { return std::abs(found - expected); }
  double ratio() const { return error() / bound; }
  bool is_rounding() const { return error() <= bound && std::isfinite(bound); }
  /// Becomes `other` if that is the first to exceed its bound or, failing any, the closest to it.
  void keep_worse(const Gap& other);
};

/// Step k is at k − 1.
using Steps = std::vector<Coefficients>;
Steps steps_of(const Rule& rule, const Run& run);

/// Each move of coordinate i against the rule's. The rule steps from the optimizer's own last
/// point, so errors of the point do not pile up.
std::vector<Gap> moves(const Run& run, const Steps& steps, Precision precision, std::size_t i);
/// The worst of all moves, with the bounds multiplied by `slack`.
Gap first_gap(const Run& run, const Steps& steps, Precision precision, double slack = 1);

}  // namespace sgdcheck::conformance
