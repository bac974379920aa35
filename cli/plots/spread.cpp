#include <sgdcheck/cli/plots/spread.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace sgdcheck::cli {
namespace {

using Chains = std::vector<std::size_t>;

constexpr double reach = 5;  // In predicted deviations.
constexpr std::size_t fewest_chains = 30;
constexpr std::size_t most_points = 1000;
constexpr std::size_t most_quantiles = 100;

double deviation(const Prediction& law, std::size_t j) {
  return std::sqrt(std::max(0.0, law.covariance[j * law.mean.size() + j]));
}

bool is_noisy(const Prediction& law, std::size_t j) {
  return j < law.mean.size() && deviation(law, j) > 1e-10 * std::abs(law.mean[j]);
}

Chains chains_near(const Samples& ends, const Prediction& law) {
  Chains chains(ends.size());
  std::ranges::generate(chains, [i = std::size_t{0}]() mutable { return i++; });
  for (std::size_t j = 0; j < ends.dimension(); ++j) {
    const double limit = is_noisy(law, j) ? reach * deviation(law, j) : HUGE_VAL;
    std::erase_if(chains, [&, x = ends.coordinate(j)](std::size_t i) {
      return !(std::abs(x[i] - law.mean[j]) < limit);
    });
  }
  return chains;
}

Plot ellipses(const Samples& ends, const Chains& chains, const Prediction& law) {
  const std::size_t d = law.mean.size();
  const PlaneGaussian plane{
      {law.mean[0], law.mean[1]}, law.covariance[0], law.covariance[1], law.covariance[d + 1]};
  PlanePoints points;
  for (std::size_t i = 0; i < std::min(most_points, chains.size()); ++i) {
    points.push_back({ends.coordinate(0)[chains[i]], ends.coordinate(1)[chains[i]]});
  }
  return {law.name + ": end points",
          fmt::format("{} of the {} chains that ended within {} predicted deviations in each "
                      "variable. {}",
                      points.size(), chains.size(), reach, law.source),
          Axis{law.variables[0]},
          Axis{law.variables[1]},
          {{"end points", Mark::points, Ink::blue, points},
           {"predicted 50%", Mark::dashes, Ink::black, ellipse(plane, 0.5)},
           {"predicted 95%", Mark::line, Ink::orange, ellipse(plane, 0.95)}}};
}

Plot quantiles(const Samples& ends, const Chains& chains, const Prediction& law) {
  Plot plot{law.name + ": Q-Q plot",
            fmt::format("The offsets from the minimum of the {} chains near it, in predicted "
                        "deviations. If the prediction holds, each point has a 95% chance to lie "
                        "in the band. A run too short to forget its starts leaves it.",
                        chains.size()),
            Axis{"standard normal quantile"}, Axis{"observed quantile"}};
  std::vector<QuantilePair> pairs;
  for (const std::size_t j : {0U, 1U}) {
    if (!is_noisy(law, j)) {
      continue;
    }
    std::vector<double> offsets;
    for (const std::size_t i : chains) {
      offsets.push_back((ends.coordinate(j)[i] - law.mean[j]) / deviation(law, j));
    }
    pairs = normal_quantiles(offsets, most_quantiles);
    Series& series = plot.series.emplace_back(
        Series{law.variables[j], Mark::points, j == 0 ? Ink::blue : Ink::orange});
    for (const QuantilePair& pair : pairs) {
      series.points.push_back({pair.normal, pair.observed});
    }
  }
  const auto diagonal = [&](double errors) {
    PlanePoints points;
    for (const QuantilePair& pair : pairs) {
      points.push_back({pair.normal, pair.normal + errors * pair.error});
    }
    return points;
  };
  plot.series.insert(plot.series.begin(),
                     {{"95% band", Mark::band, Ink::grey, between(diagonal(-1.96), diagonal(1.96))},
                      {"predicted", Mark::thin_line, Ink::black, diagonal(0)}});
  return plot;
}

}  // namespace

Plots spread_plots(const Samples& ends, const Prediction& law) {
  const Chains chains = chains_near(ends, law);
  Plots plots;
  if (chains.size() >= fewest_chains && is_noisy(law, 0) && is_noisy(law, 1)) {
    plots.push_back(ellipses(ends, chains, law));
  }
  if (chains.size() >= fewest_chains && (is_noisy(law, 0) || is_noisy(law, 1))) {
    plots.push_back(quantiles(ends, chains, law));
  }
  return plots;
}

}  // namespace sgdcheck::cli
