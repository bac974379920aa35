#pragma once

#include <cstddef>
#include <optional>
#include <span>

namespace sgdcheck {

/// A measured quantity, with what is needed for its confidence interval at any level.
struct Estimate {
  double value = 0;
  double standard_error = 0;
  /// Above 1, the interval holds at once for a whole linear family of this dimension (Scheffé).
  int dimensions = 1;
  /// Set for a proportion, whose interval is exact (Clopper–Pearson). Others are asymptotic.
  std::optional<std::size_t> trials;
  /// Of the estimate itself: for a mean of n values, theirs over √n.
  double skewness = 0;
};

struct Interval {
  double low;
  double high;
};

/// Misses the true value with probability at most `level`.
Interval confidence_interval(const Estimate& estimate, double level);

/// Fewer samples give an unbounded asymptotic interval: the normal approximation cannot be trusted
/// there at the levels in use.
inline constexpr std::size_t least_asymptotic_samples = 1000;

/// The mean of independent values.
Estimate mean(std::span<const double> values);
Estimate proportion(std::size_t successes, std::size_t trials);

}  // namespace sgdcheck
