// Where a constant step leads, against closed forms.
#include <algorithm>

#include <fmt/core.h>

#include <sgdcheck/properties/conformance/law.hpp>

namespace sgdcheck::conformance {
namespace {

/// Transients fall at least as fast as 0.9^(k/2) here, so to 1e-7.
constexpr std::size_t settling_steps = 300;

Plan constant_gradient(const Hyperparameters& settings, std::size_t steps, const Point& g) {
  return {settings, Point(coordinates), steps, [=](std::size_t, const Point&) { return g; }};
}

Experiment rate(Draws& draw) {
  constexpr std::size_t steps = 30;
  const Hyperparameters settings = draw.constant_step(any_momentum);
  const ConstantStep method(draw.declared.method, settings);
  std::mt19937_64 random(draw.data_seed());
  const Point start = scattered(random, 6);
  Point lambda(coordinates);
  for (std::size_t i = 0; i < coordinates; ++i) {
    const double share = (1 + signed_unit(random)) / 2;
    lambda[i] = method.stability_limit() * (i % 2 == 0 ? share : std::pow(1e-4, share));
  }
  const auto gradient = [=](std::size_t, Point x) {
    std::ranges::transform(x, lambda, x.begin(), std::multiplies());
    return x;
  };
  return [=](Bench& bench) {
    const Run run = bench.run({settings, start, steps, gradient});
    if (!run.mishap.empty()) {
      return cut_short(bench, run);
    }
    const Steps rule = steps_of(bench.rule(settings), run);
    Gap worst;
    for (std::size_t i = 0; i < coordinates; ++i) {
      // An error in step j is a displacement from rest, so it travels along the same path. The
      // factor 2 is for the rounding of that path.
      const std::vector<double> path = method.path(lambda[i], steps);
      double bound = 0;
      for (const Gap& move : moves(run, rule, bench.declaration().precision, i)) {
        bound += 2 * move.bound *
                 std::max(std::abs(path[steps - move.step]), std::abs(path[steps - move.step + 1]));
      }
      const double x0 = run.points[0][i];
      worst.keep_worse({run.end[i] / x0, path[steps], bound / std::abs(x0), steps, i});
    }
    return within_bound(bench, run, worst,
                        fmt::format("on the curvature {:.6g}, x/x0", lambda[worst.coordinate]));
  };
}

Experiment gain(Draws& draw) {
  const Hyperparameters settings = draw.constant_step(moderate_momentum);
  const ConstantStep method(draw.declared.method, settings);
  std::mt19937_64 random(draw.data_seed());
  const Point g = scattered(random, 10);
  constexpr double transient = 1e-6;
  const auto steps = 4 + static_cast<std::size_t>(std::log(transient) / std::log(method.beta));
  return [=](Bench& bench) {
    const Run run = bench.run(constant_gradient(settings, steps, g));
    if (!run.mishap.empty()) {
      return cut_short(bench, run);
    }
    const Steps rule = steps_of(bench.rule(settings), run);
    const double expected = method.gain() / settings.step_size;
    Gap worst;
    for (std::size_t i = 0; i < coordinates; ++i) {
      const Gap last = moves(run, rule, bench.declaration().precision, i).back();
      const double plain = -settings.step_size * g[i];
      worst.keep_worse({last.found / plain, expected,
                        last.bound / std::abs(plain) + transient * expected, steps, i});
    }
    return within_bound(bench, run, worst, "the gain");
  };
}

Experiment fixed_point(Draws& draw) {
  Hyperparameters settings = draw.constant_step(moderate_momentum);
  settings.weight_decay = draw.weight_decay(settings, {"0.1", "0.3"});
  const double pull =
      draw.declared.weight_decay == WeightDecay::coupled
          ? 1
          : ConstantStep(draw.declared.method, settings).gain() / settings.step_size;
  std::mt19937_64 random(draw.data_seed());
  const Point g = scattered(random, 10);
  return [=](Bench& bench) {
    const Run run = bench.run(constant_gradient(settings, settling_steps, g));
    if (!run.mishap.empty()) {
      return cut_short(bench, run);
    }
    Gap worst;
    for (std::size_t i = 0; i < coordinates; ++i) {
      const double expected = -pull * g[i] / settings.weight_decay;
      worst.keep_worse({run.end[i], expected, 1e-3 * std::abs(expected), settling_steps, i});
    }
    return within_bound(bench, run, worst, "the fixed point");
  };
}

/// Curvatures as shares of the limit: 1% to either side, and a ladder that locates a wrong limit.
Point shares_of_the_limit() {
  Point shares{0.99, 1.01};
  for (int rung = -45; shares.size() < coordinates; ++rung) {
    shares.push_back(std::exp2((rung + 0.5) / 12));
  }
  std::ranges::sort(shares);
  return shares;
}

Experiment stability(Draws& draw) {
  // 1% from the limit a step gains or loses 2% or more, and no transient grows beyond 11 times.
  constexpr double escaped = 100;
  constexpr double converged = 0.1;
  const Hyperparameters settings = draw.constant_step(moderate_momentum);
  const double limit = ConstantStep(draw.declared.method, settings).stability_limit();
  std::mt19937_64 random(draw.data_seed());
  const Point start = scattered(random, 6);
  return [=](Bench& bench) {
    const Point shares = shares_of_the_limit();
    Point peak(coordinates);
    // A coordinate that has escaped gets no more gradients, or it would overflow.
    const auto gradient = [&](std::size_t, Point x) {
      for (std::size_t i = 0; i < coordinates; ++i) {
        peak[i] = std::max(peak[i], std::abs(x[i] / start[i]));
        x[i] *= peak[i] < escaped ? shares[i] * limit : 0;
      }
      return x;
    };
    const Run run = bench.run({settings, start, settling_steps, gradient});
    if (!run.mishap.empty()) {
      return cut_short(bench, run);
    }
    double last_stable = 0;
    double first_unstable = HUGE_VAL;
    bool is_right = true;
    for (std::size_t i = 0; i < coordinates; ++i) {
      const bool converges = peak[i] < escaped && std::abs(run.end[i] / start[i]) < converged;
      is_right = is_right && (shares[i] < 1 ? converges : peak[i] >= escaped);
      last_stable = converges ? shares[i] : last_stable;
      first_unstable = std::min(first_unstable, peak[i] >= escaped ? shares[i] : HUGE_VAL);
    }
    if (is_right) {
      return Finding{fact(true)};
    }
    return Finding{fact(false),
                   diagnosis(bench, run,
                             fmt::format("it converged up to {:.3g} times the limiting curvature "
                                         "{:.6g}, and diverged from {:.3g} times it",
                                         last_stable, limit, first_unstable))};
  };
}

Claim limit_claim(std::string id, std::string statement, std::size_t cases) {
  Claim claim = rule_claim(std::move(id), std::move(statement), cases);
  claim.source.place += ", with a constant step";
  return claim;
}

}  // namespace

Law rate_law() {
  return {
      limit_claim("optimizer/rate",
                  "on a quadratic, x falls as the roots of the characteristic polynomial say", 16),
      1000, rate};
}

Law gain_law() {
  return {limit_claim("optimizer/gain",
                      "under a constant gradient the move tends to 1/(1 - beta) times that of SGD; "
                      "for divergent momentum, to that of SGD",
                      8),
          1000, gain};
}

Law fixed_point_law() {
  return {limit_claim("optimizer/fixed-point",
                      "under a constant gradient g and weight decay w, x comes within 0.1% of -g/w "
                      "if coupled, and of the gain times that if decoupled",
                      4),
          1200, fixed_point, has_weight_decay};
}

Law stability_law() {
  return {limit_claim("optimizer/stability",
                      "x converges up to 1% below the limit of step size times curvature, and "
                      "diverges from 1% above it",
                      5),
          1500, stability};
}

}  // namespace sgdcheck::conformance
