#include "calibration.hpp"

#include <cmath>

#include <fmt/core.h>
#include <boost/math/distributions/binomial.hpp>

#include <sgdcheck/fixtures/laws.hpp>

namespace sgdcheck::calibration {
namespace {

Noise from_law(const std::string& name, const Law& law) {
  return {name, [law](Randomness& random) { return law.sample(random); }};
}

/// P(X > x) = x⁻⁵ from 1 up, so E X = 5/4 and E X² = 5/3.
Real pareto(Randomness& random) { return exp(-log(random.uniform()) / 5); }

}  // namespace

Samples Noise::samples(std::size_t dimension, std::size_t size, std::uint64_t seed) const {
  const Process process{[&](Randomness& /*random*/) { return Vector(dimension); },
                        [&](Vector state, const Real& /*n*/, Randomness& random) {
                          for (Real& value : state) {
                            value = sample(random);
                          }
                          return state;
                        }};
  return simulate(process, {size, 1}, {seed});
}

Noise normal() { return from_law("normal", gaussian()); }

Noise exponential() {
  return {"exponential", [](Randomness& random) { return -log(random.uniform()) - 1; }};
}

Noise heavy_tailed() {
  return {"heavy_tailed", [](Randomness& random) {
            const Real scale = pareto(random) * Real::floating(std::sqrt(0.6));
            return scale * random.gaussian();
          }};
}

std::vector<Noise> noises() {
  return {normal(),
          exponential(),
          from_law("two_point", two_point(7)),
          heavy_tailed(),
          {"pareto", [](Randomness& random) {
             return (pareto(random) - ratio(5, 4)) * Real::floating(std::sqrt(9.6));
           }}};
}

void expect_rare(const std::string& event, std::size_t count, double level) {
  const auto times = static_cast<double>(count);
  const std::string rate =
      fmt::format("{} at level {:g}%: {:.2f}%", event, 100 * level, 100 * times / seeds);
  fmt::print("{}\n", rate);
  EXPECT_LE(boost::math::binomial::find_lower_bound_on_p(seeds, times, 1e-4), level) << rate;
}

}  // namespace sgdcheck::calibration
