#include <sgdcheck/engine/evidence/estimate.hpp>

#include <cmath>

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/chi_squared.hpp>

namespace sgdcheck {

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
  const double half_width = estimate.standard_error * std::sqrt(quantile(complement(law, level)));
  return {estimate.value - half_width, estimate.value + half_width};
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
  for (const double value : values) {
    squares += (value - average) * (value - average);
  }
  return {average, std::sqrt(squares / (n - 1) / n)};
}

Estimate proportion(std::size_t successes, std::size_t trials) {
  const double value =
      trials == 0 ? 0 : static_cast<double>(successes) / static_cast<double>(trials);
  return {.value = value, .trials = trials};
}

}  // namespace sgdcheck
