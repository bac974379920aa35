// The asymptotic intervals are tried at the least sample size that they accept.
#include <algorithm>

#include <fmt/core.h>
#include <boost/math/distributions/binomial.hpp>

#include "calibration.hpp"

namespace sgdcheck::calibration {
namespace {

constexpr std::size_t size = least_asymptotic_samples;

bool misses(const Estimate& estimate, double truth, double level) {
  const Interval found = confidence_interval(estimate, level);
  const bool covers = found.low <= truth && truth <= found.high;
  return !covers;
}

/// `measure` gives, for one seed, estimates that must all cover `truth` at once.
void expect_coverage(const std::string& name, double truth,
                     const std::function<std::vector<Estimate>(std::uint64_t)>& measure) {
  std::array<std::size_t, levels.size()> missed{};
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const std::vector<Estimate> estimates = measure(seed);
    for (std::size_t i = 0; i < levels.size(); ++i) {
      const auto is_miss = [&](const Estimate& one) { return misses(one, truth, levels.at(i)); };
      missed.at(i) += std::ranges::any_of(estimates, is_miss) ? 1 : 0;
    }
  }
  for (std::size_t i = 0; i < levels.size(); ++i) {
    expect_rare(name + " missed", missed.at(i), levels.at(i));
  }
}

/// The chance of a miss for draws that are 1 with probability p, summed over every count of ones.
double chance_of_a_miss(double p, double level, const std::function<Estimate(std::size_t)>& from) {
  const boost::math::binomial law(size, p);
  double chance = 0;
  for (std::size_t ones = 0; ones <= size; ++ones) {
    chance += misses(from(ones), p, level) ? pdf(law, ones) : 0;
  }
  return chance;
}

TEST(Coverage, OfAMean) {
  for (const Noise& noise : noises()) {
    expect_coverage("mean, " + noise.name, 0, [&](std::uint64_t seed) {
      return std::vector{mean(noise.samples(1, size, seed).coordinate(0))};
    });
  }
}

TEST(Coverage, OfAProportion) {
  for (const double p : {0.002, 0.05, 0.5}) {
    expect_coverage(fmt::format("proportion {}", p), p, [&](std::uint64_t seed) {
      const Samples x = exponential().samples(1, size, seed);
      const double quantile = -std::log(p) - 1;
      const auto above =
          std::ranges::count_if(x.coordinate(0), [&](double v) { return v > quantile; });
      return std::vector{proportion(above, size)};
    });
  }
}

// Every direction has second moment 1, and lies between the extremes: all are covered if these are.
TEST(Coverage, OfSecondMomentsInEveryDirection) {
  for (const Noise& noise : noises()) {
    for (std::size_t d = 1; d <= 3; ++d) {
      expect_coverage(fmt::format("second moments, d = {}, {}", d, noise.name), 1,
                      [&](std::uint64_t seed) {
                        const auto [least, greatest] = second_moments(noise.samples(d, size, seed));
                        return std::vector{least, greatest};
                      });
    }
  }
}

// An audit works near 1e-10, where no simulation reaches and skewness matters most.
TEST(Coverage, OfTwoValuedDrawsFarInTheTail) {
  const auto zeros_and_ones = [](std::size_t ones) {
    Samples x(1, size);
    std::fill_n(x.coordinate(0).begin(), ones, 1);
    return x;
  };
  const std::array<std::pair<std::string, std::function<Estimate(std::size_t)>>, 3> kinds{
      {{"proportion", [](std::size_t ones) { return proportion(ones, size); }},
       {"mean", [&](std::size_t ones) { return mean(zeros_and_ones(ones).coordinate(0)); }},
       {"second moment",
        [&](std::size_t ones) { return second_moments(zeros_and_ones(ones)).least; }}}};
  for (const auto& [name, estimate] : kinds) {
    for (const double p : {0.03, 0.1, 0.5, 0.9}) {
      const double chance = chance_of_a_miss(p, 1e-10, estimate);
      fmt::print("{}, p = {}, missed at level 1e-10: {:.2g}\n", name, p, chance);
      EXPECT_LE(chance, 1e-10) << name << ", p = " << p;
    }
  }
}

}  // namespace
}  // namespace sgdcheck::calibration
