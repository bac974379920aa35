// Kassing and Kruse's m(γ) is attained on a quadratic whose noise has the variance σ·f(x).
#include <algorithm>

#include <sgdcheck/properties/conformance/law.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck::conformance {
namespace {

constexpr std::size_t steps = 16;

/// The settings at which each method is SGD. Nesterov's needs some momentum.
Hyperparameters as_sgd(Method method, double gamma) {
  return {.step_size = gamma,
          .momentum = method == Method::divergent_momentum ? 1 / gamma
                      : method == Method::nesterov         ? 0x1p-70
                                                           : 0};
}

/// The gradient over x: λ + ξ√(σλ/2), where ξ has two values, mean 0 and variance 1. It is skewed
/// so that both values change |x| by the same factor: every path then shows the mean square.
double noisy_curvature(double gamma, double lambda, double sigma, std::mt19937_64& random) {
  const double spread = std::sqrt(sigma * lambda / 2);
  const double up = std::exp(std::asinh((1 - gamma * lambda) / (gamma * spread)));
  const bool goes_up = (1 + signed_unit(random)) / 2 < 1 / (1 + up * up);
  return lambda + spread * (goes_up ? up : -1 / up);
}

Experiment worst_case(Draws& draw) {
  const double gamma = draw.step_size();
  const double L = draw.one_of("L*step_size", {"1", "0.5", "1.5", "1.9"}) / gamma;
  const double mu = L / draw.one_of("L/mu", {"2", "1", "10", "100"});
  const double sigma = draw.one_of("sigma*step_size", {"1", "0.1", "3"}) / gamma;
  const double m = draw.use(theory::rate)(Real::floating(gamma), Real::floating(mu),
                                          Real::floating(L), Real::floating(sigma))
                       .to_double();
  std::mt19937_64 random(draw.data_seed());
  const Point start = scattered(random, 6);
  const auto gradient = [=](std::size_t, Point x) mutable {
    for (std::size_t i = 0; i < coordinates; ++i) {
      x[i] *= noisy_curvature(gamma, i % 2 == 0 ? mu : L, sigma, random);
    }
    return x;
  };
  const Plan plan{as_sgd(draw.declared.method, gamma), start, steps, gradient};
  return [=](Bench& bench) {
    const Run run = bench.run(plan);
    if (!run.mishap.empty()) {
      return cut_short(bench, run);
    }
    const Steps rule = steps_of(bench.rule(plan.settings), run);
    Gap worst;
    for (std::size_t pair = 0; pair + 1 < coordinates; pair += 2) {
      Gap slower{0, std::pow(m, steps / 2.0), 0, steps, pair};
      for (const std::size_t i : {pair, pair + 1}) {
        const double x0 = std::abs(run.points[0][i]);
        slower.found = std::max(slower.found, std::abs(run.end[i]) / x0);
        // Later steps multiply an error by √m at most. The factor 2 is for the noise's rounding.
        for (const Gap& move : moves(run, rule, bench.declaration().precision, i)) {
          slower.bound +=
              2 * move.bound / x0 * std::pow(m, static_cast<double>(steps - move.step) / 2);
        }
      }
      worst.keep_worse(slower);
    }
    return within_bound(bench, run, worst, "the slower mode's |x/x0|");
  };
}

}  // namespace

Law worst_case_law() {
  return {{.id = "optimizer/worst-case",
           .source = kassing_kruse("(13)"),
           .statement = "without momentum, on the worst quadratic and noise, each step multiplies "
                        "the mean square of x by m(gamma)",
           .evidence = Evidence::numeric,
           .cases = 20},
          800,
          worst_case};
}

}  // namespace sgdcheck::conformance
