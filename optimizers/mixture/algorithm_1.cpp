#include <sgdcheck/optimizers/mixture/algorithm_1.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <sgdcheck/optimizers/require.hpp>

namespace sgdcheck {
namespace {

void validate(const ClusterSettings& settings) {
  const auto at_least = [](const Real& value, const Real& least, const std::string& name) {
    require(value, value >= least, name + " must be at least " + to_string(least));
  };
  at_least(settings.fewest, 1, "the least number of components");
  at_least(settings.most, settings.fewest, "the greatest number of components");
  at_least(settings.starts, 1, "the number of k-means starts");
  at_least(settings.silhouette_points, 2, "the size of the silhouette's subsample");
}

std::vector<std::size_t> bounded_chains(const Samples& ends, double bound) {
  // Beyond this, sums of squares could overflow.
  const double limit = std::min(bound, 1e100);
  std::vector<std::size_t> kept(ends.size());
  std::iota(kept.begin(), kept.end(), 0);
  for (std::size_t j = 0; j < ends.dimension(); ++j) {
    std::erase_if(kept, [&](std::size_t i) { return !(std::abs(ends.coordinate(j)[i]) <= limit); });
  }
  return kept;
}

double nan_as(double fallback, double value) { return std::isnan(value) ? fallback : value; }

Mixture best_mixture(const Samples& points, const ClusterSettings& settings,
                     std::vector<Candidate>& candidates) {
  std::vector<Mixture> fits(settings.most - settings.fewest + 1);
  candidates.resize(fits.size());
  const auto fit = [&](std::size_t i) {
    const std::size_t k = settings.fewest + i;
    fits[i] = fit_mixture(points, k_means(points, k, settings.starts, settings.seed), settings.em);
    candidates[i] = {k,
                     silhouette(points, fits[i].labels, settings.silhouette_points, settings.seed)};
  };
  // Isolated, or a thread that waits here could take up another claim and hold this one back.
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, fits.size(), fit); });
  const auto best = std::ranges::max_element(
      candidates, {}, [](const Candidate& tried) { return nan_as(-HUGE_VAL, tried.silhouette); });
  return std::move(fits[best - candidates.begin()]);
}

}  // namespace

Clustering cluster_end_points(const Samples& ends, const Risk& risk,
                              const ClusterSettings& settings) {
  validate(settings);
  const std::vector<std::size_t> kept = bounded_chains(ends, settings.bound);
  Clustering result{.labels = Labels(ends.size(), no_cluster),
                    .diverged = ends.size() - kept.size()};
  if (kept.empty()) {
    return result;
  }
  const Mixture fit = best_mixture(selected(ends, kept), settings, result.candidates);

  std::vector<double> risks;
  risks.reserve(fit.components.size());
  for (const Component& component : fit.components) {
    risks.push_back(risk(from_doubles(component.mean)).to_double());
  }
  std::vector<std::size_t> order(risks.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t c) { return nan_as(HUGE_VAL, risks[c]); });

  Labels rank(order.size());
  for (const std::size_t c : order) {
    rank[c] = static_cast<int>(result.clusters.size());
    result.clusters.push_back(
        {.mean = from_doubles(fit.components[c].mean),
         .covariance = Matrix(ends.dimension(), from_doubles(fit.components[c].covariance)),
         .risk = risks[c]});
  }
  for (std::size_t i = 0; i < kept.size(); ++i) {
    const int label = rank[fit.labels[i]];
    result.labels[kept[i]] = label;
    ++result.clusters[label].chains;
  }
  return result;
}

}  // namespace sgdcheck
