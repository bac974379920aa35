#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <sgdcheck/optimizers/ensemble/ensemble.hpp>

namespace sgdcheck::calibration {

inline constexpr std::size_t seeds = 2000;
/// High enough for the errors to be counted.
inline constexpr std::array levels{0.05, 0.01};

/// A law with mean 0, variance 1 and a finite fourth moment.
struct Noise {
  std::string name;
  std::function<Real(Randomness&)> sample;

  /// Independent coordinates, drawn by the ensemble runner.
  Samples samples(std::size_t dimension, std::size_t size, std::uint64_t seed) const;
};

Noise normal();
Noise exponential();
/// A normal times a Pareto variable: symmetric, with no fifth moment.
Noise heavy_tailed();
std::vector<Noise> noises();

/// Fails if an event of chance `level` comes in so many of the seeds with probability below 1e-4.
/// Prints the rate.
void expect_rare(const std::string& event, std::size_t count, double level);

}  // namespace sgdcheck::calibration
