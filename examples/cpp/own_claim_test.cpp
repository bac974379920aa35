// A statistical claim of one's own, on sgdcheck's generators and ensemble runner.
#include <sgdcheck/optimizers/chains.hpp>
#include <sgdcheck/testing/gtest.hpp>

namespace {

using namespace sgdcheck;

Statement settles_at_its_variance(Case& draw, Context& use) {
  const Real eta = draw.real("eta", closed(ratio(1, 5), 1));
  const Real beta = draw.real("beta", closed(0, ratio(4, 5)));
  const auto gradient = [](const Vector& x, Randomness& noise) {
    return Vector{x[0] + noise.gaussian()};
  };
  // In these ranges the start is forgotten as 0.8^n or faster.
  const Samples last =
      simulate(chain(use(momentum_sgd(constant_step(eta), beta)), gradient, start_at({0})),
               {.chains = draw.samples(), .steps = 100}, {.seed = draw.noise_seed()});
  const Real variance = eta * (1 + beta) / ((1 - beta) * (2 + 2 * beta - eta));
  return near(second_moments(last).greatest, variance);
}

const gtest::ClaimTest stationary_variance(
    "HeavyBall", {.id = "stationary-variance",
                  .source = {"This example", "own_claim_test.cpp"},
                  .statement = "on x^2/2 with unit noise, heavy ball settles at the variance "
                               "eta (1 + beta) / ((1 - beta) (2 + 2 beta - eta))",
                  .evidence = Evidence::statistical,
                  .cases = 5,
                  .resolution = 0.05,
                  .samples = 100'000,
                  .check = settles_at_its_variance});

}  // namespace
