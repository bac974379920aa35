#include <sgdcheck/cli/plots/end_points.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include <sgdcheck/cli/plots/spread.hpp>
#include <sgdcheck/fixtures/wells.hpp>
#include <sgdcheck/optimizers/linearised.hpp>
#include <sgdcheck/optimizers/rules.hpp>

namespace sgdcheck::cli {
namespace {

constexpr std::size_t most_points = 2000;
constexpr std::size_t most_minima = 4;

// The starting box and every minimum, with a margin.
Interval view(const minima::Variable& variable, std::size_t j, const minima::Findings& findings) {
  Interval range{variable.low, variable.high};
  for (const minima::Minimum& minimum : findings.minima) {
    range = {std::min(range.low, minimum.point[j]), std::max(range.high, minimum.point[j])};
  }
  const double margin = range.high > range.low ? (range.high - range.low) / 10 : 1;
  return {range.low - margin, range.high + margin};
}

Plot distribution(const minima::Variable& variable, const minima::Findings& findings) {
  std::vector<double> ends;
  std::ranges::copy_if(findings.ends.coordinate(0), std::back_inserter(ends),
                       [](double x) { return std::isfinite(x); });
  std::ranges::sort(ends);
  const Interval x = view(variable, 0, findings);
  const Interval y{0, 1};
  PlanePoints shares;
  for (std::size_t i = 0; i <= most_points && !ends.empty(); ++i) {
    const double at = std::lerp(x.low, x.high, static_cast<double>(i) / most_points);
    shares.push_back({at, static_cast<double>(std::ranges::upper_bound(ends, at) - ends.begin()) /
                              static_cast<double>(ends.size())});
  }
  Plot plot{"Where the chains ended",
            fmt::format("The {} chains that stayed finite. The height of a rise is the share that "
                        "ended there.",
                        ends.size()),
            Axis{variable.name, x}, Axis{"share of chains to the left", y}};
  for (const minima::Minimum& minimum : findings.minima) {
    plot.series.push_back({plot.series.empty() ? "minima" : "", Mark::dashes, Ink::orange,
                           vertical(minimum.point[0], y)});
  }
  plot.series.push_back({"end points", Mark::line, Ink::blue, shares});
  return plot;
}

Plot overview(const minima::Model& model, const minima::Findings& findings) {
  if (model.variables.size() == 1) {
    return distribution(model.variables[0], findings);
  }
  const Interval x = view(model.variables[0], 0, findings);
  const Interval y = view(model.variables[1], 1, findings);
  PlanePoints ends = plane_points(findings.ends, most_points);
  const std::size_t drawn = ends.size();
  const std::size_t outside = std::erase_if(ends, [&](const PlanePoint& p) {
    return !(x.low <= p[0] && p[0] <= x.high && y.low <= p[1] && p[1] <= y.high);
  });
  PlanePoints found;
  for (const minima::Minimum& minimum : findings.minima) {
    found.push_back({minimum.point[0], minimum.point[1]});
  }
  return {"Where the chains ended",
          fmt::format("The first {} of {} chains{}. Diverged or outside the picture: {}. A cross "
                      "hides the chains that reached it.",
                      drawn, findings.ends.size(),
                      model.variables.size() > 2 ? ", in the first two variables" : "", outside),
          Axis{model.variables[0].name, x},
          Axis{model.variables[1].name, y},
          {{"end points", Mark::points, Ink::blue, ends},
           {"minima", Mark::crosses, Ink::orange, found}}};
}

}  // namespace

PlanePoints plane_points(const Samples& samples, std::size_t most) {
  PlanePoints points;
  for (std::size_t i = 0; i < std::min(most, samples.size()); ++i) {
    points.push_back({samples.coordinate(0)[i], samples.coordinate(1)[i]});
  }
  return points;
}

Plots end_point_plots(const minima::Model& model, const minima::Findings& findings) {
  const minima::Run& run = findings.run;
  const double eta = rules::step_size(run.step_size, run.decay, static_cast<double>(run.steps));
  Plots plots{overview(model, findings)};
  for (std::size_t i = 0; i < std::min(most_minima, findings.minima.size()); ++i) {
    const minima::Minimum& minimum = findings.minima[i];
    if (minimum.chain_covariance.empty() || minimum.vanishing_noise) {
      continue;
    }
    Prediction law{fmt::format("Minimum {}", i + 1),
                   "The prediction is the limit law, scaled by the last step size.",
                   {},
                   minimum.point,
                   minimum.chain_covariance};
    std::ranges::transform(model.variables, std::back_inserter(law.variables),
                           &minima::Variable::name);
    for (double& entry : law.covariance) {
      entry *= eta;
    }
    std::ranges::move(spread_plots(findings.ends, law), std::back_inserter(plots));
  }
  return plots;
}

Plots w2_plots(std::uint64_t seed) {
  constexpr EnsembleSize size{.chains = 8000, .steps = 1000};
  const Optimizer optimizer = sgd(polynomial_step(Real::floating(0.3), ratio(3, 5)));
  const Vector& a = w2().minima[0];
  return spread_plots(
      simulate(chain(optimizer, w2().stochastic_gradient(), anywhere_on_w2()), size, {seed}),
      {"Global minimum of W2",
       fmt::format("Bonnerjee, Han and Wu, Theorem 1, on a loss with four wells. The prediction is "
                   "the covariance of linearised SGD after {} steps.",
                   size.steps),
       {"x", "y"},
       to_doubles(a),
       to_doubles(point_covariance(optimizer, w2().A(a), w2().S(a), size.steps).entries())});
}

}  // namespace sgdcheck::cli
