#include <cmath>
#include <stdexcept>

#include <tbb/task_arena.h>

#include <sgdcheck/optimizers/chains.hpp>

#include "on_each_instruction_set.hpp"

namespace sgdcheck {
namespace {

Process wandering() {
  return {
      start_in_box({-1, -1}, {1, 1}), [](const Vector& x, const Real& n, Randomness& random) {
        const Real y = x[1] + random.gaussian() * pow(n, ratio(-2, 3));
        return Vector{sin(y) * tanh(x[0]) + log(random.uniform()) / exp(cos(y)), atan(y) + y / 3};
      }};
}

TEST(Ensemble, GivesTheSameBitsOnOneAndTwoThreads) {
  const auto on_threads = [](int threads) {
    return tbb::task_arena(threads).execute([] {
      return values_of(simulate(wandering(), {2000, 100}, {7}));
    });
  };
  EXPECT_EQ(on_threads(1), on_threads(2));
}

TEST(Ensemble, GivesTheSameBitsWithAvx2AndAvx512) {
  if (instruction_sets().front() != "avx512") {
    GTEST_SKIP() << "this processor has no AVX-512";
  }
  EXPECT_EQ(values_of(simulate(wandering(), {200, 101}, {7}, "avx2")),
            values_of(simulate(wandering(), {200, 101}, {7}, "avx512")));
}

TEST(Ensemble, RefusesWhatItCannotRun) {
  EXPECT_THROW(simulate(wandering(), {1, 1}, {}, "abacus"), std::invalid_argument);
  const auto giving = [](const Vector& next) {
    return Process{start_at({0}), [next](const auto&... /*arguments*/) { return next; }};
  };
  EXPECT_THROW(simulate(giving({1, 2}), {1, 1}, {}), std::invalid_argument);
  EXPECT_THROW(simulate(giving({Real::variable("free")}), {1, 1}, {}), std::invalid_argument);
}

using EnsembleShape = OnEachInstructionSet;

TEST_P(EnsembleShape, APartEqualsItsPlaceInTheWhole) {
  const Samples whole = run(wandering(), {131, 9});
  for (const std::size_t first : {1, 37, 64, 130, 131}) {
    EXPECT_EQ(values_of(run(wandering(), {131 - first, 9, first})), values_of(whole, first));
  }
}

TEST_P(EnsembleShape, RunsExactlyTheStepsAskedFor) {
  const Process process{
      start_at({0}),
      [](const Vector& x, const Real& n, Randomness& /*random*/) { return Vector{x[0] + n}; },
      [](const Vector& x) {
        return Vector{2 * x[0], x[0] + 1, 5};
      }};
  for (const std::size_t steps : {0, 1, 2, 7, 8, 9, 63, 64, 65, 1001}) {
    const auto twice = static_cast<double>(steps * (steps + 1));
    EXPECT_EQ(values_of(run(process, {70, steps}), 69),
              (std::vector<double>{twice, twice / 2 + 1, 5}));
  }
}

TEST_P(EnsembleShape, KeepsTheChainsThatDiverge) {
  const Process squaring{start_in_box({0}, {2}),
                         [](const Vector& x, const Real& /*n*/, Randomness& /*random*/) {
                           return Vector{square(x[0])};
                         }};
  const Samples starts = run(squaring, {200, 0});
  const Samples ends = run(squaring, {200, 50});
  for (std::size_t i = 0; i < ends.size(); ++i) {
    EXPECT_EQ(std::isfinite(ends.coordinate(0)[i]), starts.coordinate(0)[i] < 1);
  }
}

TEST_P(EnsembleShape, CancellingTermsDoNotHideANaN) {
  const Process process{start_at({-1}), [](const Vector& x, const Real& n, Randomness& /*random*/) {
                          return Vector{n + 2 * log(x[0]) - log(x[0]) - log(x[0])};
                        }};
  EXPECT_EQ(count_diverged(run(process, {5, 1})), 5);
}

TEST_P(EnsembleShape, SharedStreamsShareTheStepsButNotTheStart) {
  const auto first_and_last_agree = [](std::size_t steps, bool shared) {
    const Samples samples = run(latest_draws(1, 1), {100, steps}, {.shared = shared});
    return std::vector{samples.coordinate(0).front() == samples.coordinate(0).back(),
                       samples.coordinate(1).front() == samples.coordinate(1).back()};
  };
  EXPECT_EQ(first_and_last_agree(0, true), (std::vector{false, false}));
  EXPECT_EQ(first_and_last_agree(3, true), (std::vector{true, true}));
  EXPECT_EQ(first_and_last_agree(3, false), (std::vector{false, false}));
}

INSTANTIATE_TEST_SUITE_P(All, EnsembleShape, testing::ValuesIn(instruction_sets()),
                         instruction_set_name);

}  // namespace
}  // namespace sgdcheck
