#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include <sgdcheck/engine/claims/statement.hpp>
#include <sgdcheck/optimizers/chains.hpp>
#include <sgdcheck/optimizers/ensemble/kernel.hpp>

#include "on_each_instruction_set.hpp"

namespace sgdcheck {
namespace {

/// Each statistic is close to normal, so it passes this many standard errors with chance 2e-9.
constexpr double standard_errors = 6;

using Generator = std::array<std::uint32_t, ensemble::generator_words>;

/// xoshiro128++ as Blackman and Vigna define it.
std::uint32_t next_word(Generator& s) {
  const std::uint32_t word = std::rotl(s[0] + s[3], 7) + s[0];
  s = {s[0] ^ s[1] ^ s[3], s[0] ^ s[1] ^ s[2], s[0] ^ s[2] ^ (s[1] << 9),
       std::rotl(s[1] ^ s[3], 11)};
  return word;
}

/// A state whose next words are the given one and then 0.
Generator about_to_give(std::uint32_t word) {
  return {0, std::rotr(word, 7), 1, std::rotr(word, 7)};
}

class Draws : public OnEachInstructionSet {
 protected:
  /// The kernel's first two draws from a state.
  static std::array<double, 2> drawn(const Generator& state,
                                     decltype(&ensemble::Kernel::gaussians) law) {
    constexpr std::size_t widest = 64;
    const auto& kernel =
        *std::ranges::find(ensemble::kernels(), GetParam(), &ensemble::Kernel::name);
    alignas(64) std::array<std::uint32_t, ensemble::generator_words * widest> generators{};
    alignas(64) std::array<double, 2 * widest> slots{};
    for (std::size_t word = 0; word < state.size(); ++word) {
      generators.at(word * kernel.width) = state.at(word);
    }
    (kernel.*law)(generators.data(), slots.data(), 2);
    return {slots[0], slots.at(kernel.width)};
  }

  /// Checks the mean of a statistic of this step's draws and the last step's, over 2¹⁹ steps.
  static void expect_mean(const std::function<Real(const Vector&, const Vector&)>& statistic,
                          double mean, double variance) {
    constexpr std::size_t chains = 256;
    constexpr std::size_t steps = 2048;
    const Process draws = latest_draws(3, 2);
    const Process process{[&](Randomness& random) { return joined(draws.start(random), {0}); },
                          [&](const Vector& state, const Real& /*n*/, Randomness& random) {
                            const Vector now = draws.start(random);
                            return joined(now, {state.back() + statistic(now, state)});
                          }};
    const Samples samples = run(process, {chains, steps});
    const auto sums = samples.coordinate(samples.dimension() - 1);
    EXPECT_NEAR(std::reduce(sums.begin(), sums.end()) / (chains * steps), mean,
                standard_errors * std::sqrt(variance / (chains * steps)));
  }
};

TEST_P(Draws, AreTheSameOnEveryInstructionSet) {
  const Process draws = latest_draws(3, 2);
  EXPECT_EQ(values_of(run(draws, {1000, 11})),
            values_of(simulate(draws, {1000, 11}, {}, "portable")));
}

TEST_P(Draws, GaussiansAreBoxMullerToSinglePrecision) {
  std::mt19937 engine(1);
  for (int trial = 0; trial < 5000; ++trial) {
    Generator state;
    std::ranges::generate(state, std::ref(engine));
    const auto [x, y] = drawn(state, &ensemble::Kernel::gaussians);
    const std::uint32_t first = next_word(state);
    const std::uint32_t second = next_word(state);
    const double u = ((first & 0x7fffffff) * 512.0 + (second & 511) + 0.5) * 0x1p-40;
    const double t = ((static_cast<std::int32_t>(second) >> 9) + 0.5) * 0x1p-22;
    const double radius = std::copysign(std::hypot(x, y), static_cast<std::int32_t>(first));
    ASSERT_NEAR(radius * radius, -2 * std::log(u), 1e-6 * (1 - std::log(u)));
    ASSERT_NEAR(x / radius, std::cos(std::numbers::pi / 2 * t), 5e-7);
    ASSERT_NEAR(y / radius, std::sin(std::numbers::pi / 2 * t), 5e-7);
  }
}

TEST_P(Draws, ExtremeWordsGiveExtremeDraws) {
  const auto gaussians = &ensemble::Kernel::gaussians;
  const auto uniforms = &ensemble::Kernel::uniforms;
  const double farthest = std::sqrt(-2 * std::log(0x1p-41));
  EXPECT_GT(farthest, 7.5);
  EXPECT_NEAR(drawn(about_to_give(0), gaussians)[0], farthest, 1e-5);
  EXPECT_NEAR(drawn(about_to_give(0x80000000), gaussians)[0], -farthest, 1e-5);
  EXPECT_NEAR(drawn(about_to_give(0x7fffffff), gaussians)[0], 0, 1e-4);
  EXPECT_EQ(drawn(about_to_give(0x80000000), uniforms)[0], 0x1p-33);
  EXPECT_EQ(drawn(about_to_give(0x7fffffff), uniforms)[0], 1 - 0x1p-33);
}

TEST_P(Draws, HaveTheMomentsOfTheirLaws) {
  const std::array<double, 9> normal_moments{1, 0, 1, 0, 3, 0, 15, 0, 105};
  for (std::size_t k = 1; k <= 4; ++k) {
    const double moment = normal_moments.at(k);
    expect_mean([k](const Vector& now, const Vector& /*last*/) { return pow(now[0], k); }, moment,
                normal_moments.at(2 * k) - moment * moment);
  }
  expect_mean([](const Vector& now, const Vector& /*last*/) { return now[3]; }, 0.5, 1.0 / 12);
  expect_mean([](const Vector& now, const Vector& /*last*/) { return square(now[4]); }, 1.0 / 3,
              4.0 / 45);
}

TEST_P(Draws, HaveNormalTails) {
  for (const int sigmas : {-3, -1, 2, 3}) {
    const double p = std::erfc(sigmas / std::numbers::sqrt2) / 2;
    expect_mean(
        [=](const Vector& now, const Vector& /*last*/) { return select(now[1] > sigmas, 1, 0); }, p,
        p * (1 - p));
  }
}

TEST_P(Draws, AreUncorrelatedWithinAndBetweenSteps) {
  const auto excess = [](const Real& z) { return square(z) - 1; };
  expect_mean(
      [](const Vector& now, const Vector& last) {
        return now[0] * now[1] + now[1] * now[2] + now[0] * last[0] + now[0] * last[2];
      },
      0, 4);
  expect_mean(
      [&](const Vector& now, const Vector& last) {
        return excess(now[0]) * (excess(now[1]) + excess(last[2]));
      },
      0, 8);
  expect_mean(
      [&](const Vector& now, const Vector& /*last*/) {
        return (now[3] - ratio(1, 2)) * (now[0] + excess(now[0]) + now[4] - ratio(1, 2));
      },
      0, 37.0 / 144);
}

TEST_P(Draws, AreUncorrelatedBetweenChainsSeedsAndTheStart) {
  constexpr std::size_t chains = 1 << 16;
  const auto draws = [](std::size_t steps, std::size_t first, std::uint64_t seed) {
    return values_of(run(latest_draws(1), {chains, steps, first}, {seed}));
  };
  const std::vector<double> base = draws(1, 0, 0);
  for (const auto& other :
       {draws(1, 1, 0), draws(1, 8, 0), draws(1, 64, 0), draws(1, 0, 1), draws(0, 0, 0)}) {
    EXPECT_NEAR(std::inner_product(base.begin(), base.end(), other.begin(), 0.0), 0,
                standard_errors * std::sqrt(chains));
  }
}

TEST_P(Draws, GaussiansAndUniformsUseDifferentWords) {
  constexpr std::size_t chains = 1 << 12;
  const Samples samples = run(latest_draws(1, 1), {chains, 1});
  double sum = 0;
  for (std::size_t i = 0; i < chains; ++i) {
    sum += samples.coordinate(0)[i] * (samples.coordinate(1)[i] - 0.5);
  }
  EXPECT_NEAR(sum, 0, standard_errors * std::sqrt(chains / 12.0));
}

INSTANTIATE_TEST_SUITE_P(All, Draws, testing::ValuesIn(instruction_sets()), instruction_set_name);

}  // namespace
}  // namespace sgdcheck
