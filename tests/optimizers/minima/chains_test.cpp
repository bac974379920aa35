#include <cmath>
#include <stdexcept>

#include <gtest/gtest.h>

#include <sgdcheck/optimizers/minima/chains.hpp>
#include <sgdcheck/optimizers/minima/expected_loss.hpp>

#include "small_models.hpp"

namespace sgdcheck::minima {
namespace {

/// One step of size 1 from (1, 1) shows the gradient. Both bounds are six standard errors or more.
void expect_gradient_moments(const Model& model, std::size_t chains) {
  const Samples ends = simulate(chains_of(model, {.step_size = 1}), {chains, 1}, {1});
  const ExpectedLoss loss(model);
  Samples start(2, 1);
  start.coordinate(0)[0] = start.coordinate(1)[0] = 1;
  const auto count = static_cast<double>(chains);
  for (std::size_t j = 0; j < 2; ++j) {
    const double mean = 1 - loss.slopes(start).coordinate(1 + j)[0];
    const double variance = loss.gradient_noise({1, 1})[3 * j];
    double first = 0;
    double second = 0;
    for (const double x : ends.coordinate(j)) {
      first += (x - mean) / count;
      second += (x - mean) * (x - mean) / count;
    }
    EXPECT_NEAR(first, 0, 6 * std::sqrt(variance / count));
    EXPECT_NEAR(second / variance, 1, 12 / std::sqrt(count));
  }
}

TEST(ModelChains, ABatchHasThePredictedMeanAndVariance) {
  expect_gradient_moments(noisy_fit(50, 1), 100000);
  expect_gradient_moments(noisy_fit(50, 8), 100000);
  Model model = noisy_fit(50, largest_batch);
  model.noise = {{NoiseVariable::Kind::normal, 1, 0}};
  expect_gradient_moments(model, 4000);
}

TEST(ModelChains, NoiseHasThePredictedMeanAndVariance) {
  expect_gradient_moments(
      model_of(2, {{NoiseVariable::Kind::normal, 3, 2}, {NoiseVariable::Kind::uniform, -1, 4}},
               [](const Vector& v) { return v[0] * v[2] + v[1] * v[3]; }),
      100000);
}

TEST(ModelChains, FollowTheMethodAndTheSchedule) {
  const Model bowl = model_of(1, {}, [](const Vector& v) { return square(v[0]) / 2; });
  const auto end = [&](const minima::Run& run) {
    return simulate(chains_of(bowl, run), {1, 2}, {}).coordinate(0)[0];
  };
  EXPECT_NEAR(end({Method::sgd, 0, 0.5, 1}), 0.375, 1e-15);
  EXPECT_NEAR(end({Method::momentum, 0, 0.5, 0}), 0.25, 1e-15);
  EXPECT_NEAR(end({Method::momentum, 0.25, 0.5, 0}), 0.125, 1e-15);
  EXPECT_NEAR(end({Method::divergent_momentum, 1, 0.5, 0}), 0.4375, 1e-15);
}

TEST(ModelChains, RefuseABadMomentumOrBatch) {
  EXPECT_THROW(optimizer_of({Method::momentum, 1, 0.5}), std::invalid_argument);
  EXPECT_THROW(optimizer_of({Method::divergent_momentum, 0, 0.5}), std::invalid_argument);
  EXPECT_THROW(chains_of(noisy_fit(5, 0), {}), std::invalid_argument);
  EXPECT_THROW(chains_of(noisy_fit(5, largest_batch + 1), {}), std::invalid_argument);
}

}  // namespace
}  // namespace sgdcheck::minima
