#include <sgdcheck/cli/plots/rates.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include <sgdcheck/fixtures/worst_case_run.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck::cli {
namespace {

Plot rates_by_step(const Tuning& values) {
  constexpr int pieces = 240;
  const Real last = ratio(23, 20) * values.gamma_max;
  Vector steps{values.gamma_star, values.gamma_max, values.phi_gamma_star,
               theory::kink_step(values.mu, values.L, values.sigma)};
  for (int i = 0; i <= pieces; ++i) {
    steps.push_back(ratio(i, pieces) * last);
  }
  std::ranges::sort(steps, {}, &Real::to_double);
  const auto curve = [&](const auto& rate) {
    PlanePoints points;
    for (const Real& gamma : steps) {
      points.push_back(
          {gamma.to_double(), rate(gamma, values.mu, values.L, values.sigma).to_double()});
    }
    return points;
  };
  const double best = values.m_star.to_double();
  const double gap = std::max(1 - best, 1e-9);
  const Interval x{0, last.to_double()};
  const Interval y{std::max(0.0, 1 - 1.2 * gap), 1 + gap / 2};
  Plot plot{
      "The rate at each step size",
      fmt::format("Kassing and Kruse, for μ = {:.4g}, L = {:.4g} and σ = {:.4g}. Near a minimum, a "
                  "step multiplies the mean square error by m(γ) at most; the PL inequality alone "
                  "gives φ(γ). Lower is faster, and m is below 1 up to the step limit.",
                  values.mu.to_double(), values.L.to_double(), values.sigma.to_double()),
      Axis{"step size γ", x},
      Axis{"factor per step", y},
      {{"", Mark::thin_line, Ink::black, {{x.low, 1}, {x.high, 1}}},
       {"step limit", Mark::dashes, Ink::black, vertical(values.gamma_max.to_double(), y)},
       {"φ(γ)", Mark::line, Ink::orange, curve(theory::phi)},
       {"m(γ)", Mark::line, Ink::blue, curve(theory::rate)},
       {"best step γ*", Mark::markers, Ink::blue, {{values.gamma_star.to_double(), best}}}}};
  if (const auto& at = values.at_gamma) {
    const double gamma = at->gamma.to_double();
    if (gamma <= x.high) {
      plot.series.push_back({"your step", Mark::dashes, Ink::green, vertical(gamma, y)});
    } else {
      plot.caption += " Your step is beyond the right edge.";
    }
  }
  return plot;
}

PlanePoints by_step(const std::vector<double>& values, std::size_t stride = 1) {
  PlanePoints points;
  for (std::size_t k = 0; k < values.size(); k += stride) {
    points.push_back({static_cast<double>(k), values[k]});
  }
  return points;
}

Plot convergence(const Tuning& values, std::uint64_t seed) {
  const Real gamma = values.at_gamma ? values.at_gamma->gamma : values.gamma_star;
  const double m = (values.at_gamma ? values.at_gamma->m : values.m_star).to_double();
  // Enough for six digits.
  const int steps = static_cast<int>(std::clamp(6 / std::abs(std::log10(m)), 5.0, 200.0));
  const WorstCaseRun run = run_worst_case({values.mu, values.L, values.sigma}, gamma, steps,
                                          values.sigma.is(0) ? 0 : 2, seed);
  std::vector<double> predicted;
  for (int k = 0; k <= steps; ++k) {
    predicted.push_back(std::pow(m, k));
  }
  Plot plot{
      "Measured and predicted convergence",
      fmt::format("The reference SGD on the worst quadratic, at γ = {:.4g}, where m = {:.6g}. "
                  "The mean square is taken over all outcomes of the noise, not sampled.",
                  gamma.to_double(), m),
      Axis{"step k", Interval{0, static_cast<double>(steps)}},
      Axis{"squared error, relative to the start", std::nullopt, m > 0}};
  for (const std::vector<double>& path : run.paths) {
    plot.series.push_back(
        {plot.series.empty() ? "single paths" : "", Mark::thin_line, Ink::grey, by_step(path)});
  }
  if (!run.paths.empty()) {
    plot.caption += " In the long run most paths lie below it: rare ones carry the mean.";
  }
  plot.series.push_back({"predicted mᵏ", Mark::line, Ink::orange, by_step(predicted)});
  plot.series.push_back({"measured mean square", Mark::markers, Ink::blue,
                         by_step(run.mean_square, 1 + run.mean_square.size() / 25)});
  return plot;
}

}  // namespace

Plots rate_plots(const Tuning& values, std::uint64_t seed) {
  if (!std::isnormal(values.gamma_max.to_double())) {
    return {};
  }
  if (values.at_gamma && !std::isfinite(values.at_gamma->m.to_double())) {
    return {rates_by_step(values)};
  }
  return {rates_by_step(values), convergence(values, seed)};
}

}  // namespace sgdcheck::cli
