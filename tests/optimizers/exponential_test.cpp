#include <cmath>
#include <limits>

#include <gtest/gtest.h>

#include <sgdcheck/optimizers/chains.hpp>

#include "on_each_instruction_set.hpp"

namespace sgdcheck {
namespace {

/// Chains that observe a point of (−radius, radius) and its exponential.
Process exponentials(int radius) {
  return {start_in_box({-radius}, {radius}),
          [](const Vector& x, const Real& /*n*/, Randomness& /*random*/) { return x; },
          [](const Vector& x) {
            return Vector{x[0], exp(x[0])};
          }};
}

TEST(Exponential, IsRightToTheLastBitButOne) {
  for (const std::string& name : instruction_sets()) {
    for (const int radius : {1, 30, 708}) {
      const Samples ends = simulate(exponentials(radius), {50000, 1}, {1}, name);
      for (std::size_t i = 0; i < ends.size(); ++i) {
        const long double exact = std::exp(static_cast<long double>(ends.coordinate(0)[i]));
        ASSERT_LE(std::abs(ends.coordinate(1)[i] / exact - 1),
                  std::numeric_limits<double>::epsilon())
            << name << " at " << ends.coordinate(0)[i];
      }
    }
  }
}

TEST(Exponential, DoesNotDependOnNeighboursThatAreOutOfRange) {
  const Process process = exponentials(712);
  EXPECT_EQ(values_of(simulate(process, {4967, 1, 33}, {1})),
            values_of(simulate(process, {5000, 1}, {1}), 33));
}

}  // namespace
}  // namespace sgdcheck
