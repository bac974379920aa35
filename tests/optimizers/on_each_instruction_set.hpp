#pragma once

#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <sgdcheck/optimizers/ensemble/instruction_sets.hpp>

namespace sgdcheck {

class OnEachInstructionSet : public testing::TestWithParam<std::string> {
 protected:
  static Samples run(const Process& process, const EnsembleSize& size,
                     const Streams& streams = {}) {
    return simulate(process, size, streams, GetParam());
  }
};

inline std::string instruction_set_name(const testing::TestParamInfo<std::string>& info) {
  return info.param;
}

/// The coordinates of the samples from `first` on, end to end.
inline std::vector<double> values_of(const Samples& samples, std::size_t first = 0) {
  std::vector<double> values;
  for (std::size_t j = 0; j < samples.dimension(); ++j) {
    const auto coordinate = samples.coordinate(j).subspan(first);
    values.insert(values.end(), coordinate.begin(), coordinate.end());
  }
  return values;
}

/// A process whose state is its latest draws: the Gaussians, then the uniforms.
inline Process latest_draws(std::size_t gaussians, std::size_t uniforms = 0) {
  const auto draw = [=](Randomness& random) {
    Vector draws;
    for (std::size_t i = 0; i < gaussians + uniforms; ++i) {
      draws.push_back(i < gaussians ? random.gaussian() : random.uniform());
    }
    return draws;
  };
  return {draw, [=](const Vector& /*state*/, const Real& /*n*/, Randomness& random) {
            return draw(random);
          }};
}

}  // namespace sgdcheck
