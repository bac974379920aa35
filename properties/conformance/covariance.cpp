// The covariance of many chains, against the exact recursion of the form that was seen.
#include <sgdcheck/properties/conformance/covariance.hpp>

#include <array>

#include <fmt/core.h>

#include <sgdcheck/engine/evidence/samples.hpp>
#include <sgdcheck/properties/conformance/law.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck::conformance {
namespace {

constexpr std::size_t horizon = 60;
constexpr double resolution = 0.05;
/// Two looks, and two more to confirm a violation. A correct optimizer needs one, rarely two.
constexpr std::size_t most_chains = 400'000;
constexpr std::size_t first_chains = 100'000;

using Pair = std::array<double, 2>;

/// One step of (x, v) on the gradient λx + noise.
Pair advanced(const Coefficients& c, double lambda, const Pair& state, double noise = 0) {
  const double g = lambda * state[0] + noise;
  const double v = c.keep * state[1] + c.feed * g;
  return {state[0] - c.carry * v - c.direct * g, v};
}

/// A rotated quadratic whose two modes have correlated noise, so that A and S do not commute.
struct Problem {
  Pair lambda;
  double correlation;
  double cos;
  double sin;

  Pair modes(const Point& x, std::size_t i) const {
    return {cos * x[i] + sin * x[i + 1], cos * x[i + 1] - sin * x[i]};
  }

  Point gradient(const Point& x, std::mt19937_64& random) const {
    const double rest = std::sqrt(1 - correlation * correlation);
    Point g(x.size());
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < x.size(); i += 2, bits >>= 2U) {
      bits = i % 64 == 0 ? random() : bits;
      const double first = 2 * static_cast<double>(bits & 1U) - 1;
      const double second = static_cast<double>(bits & 2U) - 1;
      const auto [y, z] = modes(x, i);
      const double along = lambda[0] * y + first;
      const double across = lambda[1] * z + correlation * first + rest * second;
      g[i] = cos * along - sin * across;
      g[i + 1] = sin * along + cos * across;
    }
    return g;
  }
};

Finding compare(Bench& bench, const Problem& problem, const Run& run) {
  const Rule rule = bench.rule(run.settings);
  const Matrix expected(2, 2, [&](std::size_t i, std::size_t j) {
    return Real::floating((i == j ? 1 : problem.correlation) *
                          mode_covariance(rule, problem.lambda[i], problem.lambda[j], horizon));
  });
  Samples ends(2, run.end.size() / 2);
  for (std::size_t chain = 0; chain < ends.size(); ++chain) {
    const Pair modes = problem.modes(run.end, 2 * chain);
    ends.coordinate(0)[chain] = modes[0];
    ends.coordinate(1)[chain] = modes[1];
  }
  const auto [least, greatest] = second_moments(whitened(ends, {0, 0}, expected));
  // Fourth moments of such chains would overflow, and leave the interval undefined.
  const bool has_exploded = !(greatest.value < 1e50);
  Finding finding{has_exploded
                      ? fact(false)
                      : near(least, 1).named("least variance over its prediction") &&
                            near(greatest, 1).named("greatest variance over its prediction")};
  if (has_exploded || least.value < 1 - resolution || greatest.value > 1 + resolution) {
    finding.diagnosis = diagnosis(
        bench, run,
        fmt::format("the variance after {} steps was {:.3g} to {:.3g} times the predicted one, by "
                    "direction, in a vector of {} values",
                    horizon, least.value, greatest.value, run.end.size()));
  }
  return finding;
}

Experiment covariance(Draws& draw) {
  Hyperparameters settings = draw.constant_step(moderate_momentum);
  settings.decay = draw.decay({"0.6", "0.75"});
  const double stiff = draw.one_of("L*step_size", {"1", "0.5"}) / settings.step_size;
  const double soft = stiff / draw.one_of("L/mu", {"4", "2", "10"});
  const double correlation = draw.one_of("correlation", {"0.8", "-0.6"});
  const double angle = draw.one_of("angle", {"0.5", "1", "2"});
  const Problem problem{{soft, stiff}, correlation, std::cos(angle), std::sin(angle)};
  const std::size_t chains = draw.source.samples();
  std::mt19937_64 random(draw.noise_seed());
  return [=](Bench& bench) {
    if (chains > most_chains) {
      throw std::runtime_error("the covariance is too close to 5% off to decide");
    }
    const auto gradient = [problem, noise = random](std::size_t, const Point& x) mutable {
      return problem.gradient(x, noise);
    };
    const Run run = bench.run({settings, Point(2 * chains), horizon, gradient});
    return run.mishap.empty() ? compare(bench, problem, run) : cut_short(bench, run);
  };
}

}  // namespace

double mode_covariance(const Rule& rule, double lambda_i, double lambda_j, std::size_t steps) {
  // The covariances of mode i's (x, v) with mode j's x, and with its v.
  Pair with_x{};
  Pair with_v{};
  for (std::size_t k = 1; k <= steps; ++k) {
    const Coefficients c = rule.at(static_cast<double>(k));
    const Pair kick = advanced(c, 0, {}, 1);
    const Pair a = advanced(c, lambda_i, with_x);
    const Pair b = advanced(c, lambda_i, with_v);
    for (std::size_t row = 0; row < 2; ++row) {
      const Pair both = advanced(c, lambda_j, {a[row], b[row]});
      with_x[row] = both[0] + kick[row] * kick[0];
      with_v[row] = both[1] + kick[row] * kick[1];
    }
  }
  return with_x[0];
}

Law covariance_law() {
  return {{.id = "optimizer/covariance",
           .source = bonnerjee_han_wu("Theorems 1, 4 and 7"),
           .statement = "with noise, the covariance of x follows the exact recursion whose limit "
                        "is Sigma, Sigma/(1 - beta) or Gamma",
           .evidence = Evidence::statistical,
           .cases = 1,
           .resolution = resolution,
           .samples = first_chains},
          0,
          covariance};
}

}  // namespace sgdcheck::conformance
