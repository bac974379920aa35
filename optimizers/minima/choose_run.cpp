#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include <sgdcheck/optimizers/minima/box.hpp>
#include <sgdcheck/optimizers/minima/chains.hpp>
#include <sgdcheck/optimizers/minima/findings.hpp>
#include <sgdcheck/optimizers/minima/rows.hpp>
#include <sgdcheck/optimizers/minima/search/points.hpp>

namespace sgdcheck::minima {
namespace {

constexpr double default_decay = 0.6;
constexpr double default_beta = 0.5;
constexpr double default_r = 1;
constexpr double work_budget = 4e9;  // Arithmetic operations of all chains together.

// The largest first step that is stable, and crosses little of the box, in most of the box.
double step_from_scales(const Model& model, const ExpectedLoss& loss, std::uint64_t seed) {
  const std::size_t d = model.variables.size();
  const Samples points = samples_of(points_in_box(model, d > 20 ? 32 : 128, seed), d);
  const Samples slopes = loss.slopes(points);
  const Samples curvatures = loss.curvatures(points);
  std::vector<double> rates;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Point slope = sample_at(slopes, i);
    const Point values = sample_at(curvatures, i);
    const Square hessian(values.end() - static_cast<std::ptrdiff_t>(d * d), values.end());
    if (all_finite(slope) && all_finite(hessian)) {
      const std::vector<Mode> modes = modes_of(hessian);
      double rate = std::max(-modes.front().value, modes.back().value);
      for (std::size_t j = 0; j < d; ++j) {
        rate = std::max(rate, std::abs(slope[j + 1]) / unit_of(model.variables[j]));
      }
      rates.push_back(rate);
    }
  }
  const double step = 0.5 / quantile(rates, 0.95);
  return std::isfinite(step) ? step : 0.01;
}

// Of a short pilot run, the share that is thrown far out of the box or is not finite.
double share_lost(const Model& model, const Run& run, std::uint64_t seed) {
  constexpr std::size_t chains = 256;
  const Samples ends =
      simulate(chains_of(model, run), {.chains = chains, .steps = 50}, {.seed = seed});
  const auto is_near = [](double x, const Variable& variable) {
    return std::abs(x - std::midpoint(variable.low, variable.high)) <= 10 * unit_of(variable);
  };
  double lost = 0;
  for (std::size_t chain = 0; chain < chains; ++chain) {
    lost += std::ranges::equal(sample_at(ends, chain), model.variables, is_near) ? 0 : 1;
  }
  return lost / chains;
}

// The mean curvature does not show what noise and single rows do to a chain, so try it.
double step_from_pilots(const Model& model, Run run, std::uint64_t seed) {
  constexpr double tolerated = 0.01;
  constexpr int most_pilots = 8;
  double best_step = run.step_size;
  double least_lost = HUGE_VAL;
  for (int pilot = 0; pilot < most_pilots && least_lost > tolerated; ++pilot) {
    // Chains that start where the loss is undefined are lost at any step size.
    if (const double lost = share_lost(model, run, seed); lost < least_lost - tolerated) {
      least_lost = lost;
      best_step = run.step_size;
    }
    run.step_size /= 4;
  }
  return best_step;
}

// Two digits, so that the printed choice repeats the run.
double rounded(double step) { return std::strtod(fmt::format("{:.1e}", step).c_str(), nullptr); }

std::size_t hundreds(double wanted, double least, double most) {
  return 100 * static_cast<std::size_t>(std::clamp(wanted, least, most) / 100);
}

double default_momentum(Method method) {
  if (method == Method::sgd) {
    return 0;
  }
  return method == Method::momentum ? default_beta : default_r;
}

}  // namespace

Run choose_run(const Model& model, const RunRequest& request, std::uint64_t seed) {
  Run run{.method = request.method.value_or(Method::sgd),
          .step_size = request.step_size.value_or(1),
          .decay = request.decay.value_or(default_decay)};
  run.momentum = request.momentum.value_or(default_momentum(run.method));
  optimizer_of(run);  // Refuses a bad momentum before it enters the step size.
  if (request.step_size && request.chains && request.steps) {
    run.chains = *request.chains;
    run.steps = *request.steps;
    return run;
  }

  const ExpectedLoss loss(model);
  const double step_work = loss.cost() / static_cast<double>(loss.rows()) *
                           static_cast<double>(model.batch) /
                           (loss.is_exact() ? 1 : static_cast<double>(loss.nodes()));
  const double affordable_steps = work_budget / std::max(step_work, 1.0);
  run.chains = request.chains.value_or(hundreds(affordable_steps / 500, 1000, 4000));
  run.steps = request.steps.value_or(
      hundreds(affordable_steps / static_cast<double>(run.chains), 100, 40'000));

  if (!request.step_size) {
    run.step_size = step_from_scales(model, stand_in(model, loss), seed);
    if (run.method == Method::momentum) {
      run.step_size *= 1 - run.momentum;
    } else if (run.method == Method::divergent_momentum) {
      run.step_size = std::min(run.step_size, 0.5 / run.momentum);
    }
    run.step_size = rounded(step_from_pilots(model, run, seed));
  }
  return run;
}

}  // namespace sgdcheck::minima
