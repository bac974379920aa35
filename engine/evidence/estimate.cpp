#include <sgdcheck/engine/evidence/estimate.hpp>

#include <algorithm>
#include <cmath>

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/chi_squared.hpp>

namespace sgdcheck {
namespace {

// A sample that lacks its law's long tail has both too small a mean and too small a variance, so
// that side of the interval is stretched; t is z times the skewness towards it. The term t/2 is
// that of Wilson's score interval. The rest is set by tests/calibration, for tails so heavy that
// the sample understates the skewness too.
double stretch(double t) { return t > 0 ? 1 + t * std::min(0.5 + 3 * t, 2.0) : 1; }

}  // namespace

Interval confidence_interval(const Estimate& estimate, double level) {
  if (estimate.trials) {
    const auto trials = static_cast<double>(*estimate.trials);
    if (trials == 0) {
      return {0, 1};
    }
    const double successes = std::round(estimate.value * trials);
    return {boost::math::binomial::find_lower_bound_on_p(trials, successes, level / 2),
            boost::math::binomial::find_upper_bound_on_p(trials, successes, level / 2)};
  }
  const boost::math::chi_squared law(estimate.dimensions);
  const double z = std::sqrt(quantile(complement(law, level)));
  const double half_width = z * estimate.standard_error;
  return {estimate.value - half_width * stretch(-z * estimate.skewness),
          estimate.value + half_width * stretch(z * estimate.skewness)};
}

Estimate mean(std::span<const double> values) {
  if (values.size() < least_asymptotic_samples) {
    return {0, HUGE_VAL};
  }
  const auto n = static_cast<double>(values.size());
  double sum = 0;
  for (const double value : values) {
    sum += value;
  }
  const double average = sum / n;
  double squares = 0;
  double cubes = 0;
  for (const double value : values) {
    const double deviation = value - average;
    squares += deviation * deviation;
    cubes += deviation * deviation * deviation;
  }
  return {.value = average,
          .standard_error = std::sqrt(squares / (n - 1) / n),
          .skewness = squares > 0 ? cubes / squares / std::sqrt(squares) : 0};
}

Estimate proportion(std::size_t successes, std::size_t trials) {
  const double value =
      trials == 0 ? 0 : static_cast<double>(successes) / static_cast<double>(trials);
  return {.value = value, .trials = trials};
}

}  // namespace sgdcheck
