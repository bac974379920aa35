#include <algorithm>

#include <sgdcheck/optimizers/minima/chains.hpp>
#include <sgdcheck/optimizers/minima/findings.hpp>
#include <sgdcheck/optimizers/minima/search/describe.hpp>
#include <sgdcheck/optimizers/minima/search/notes.hpp>
#include <sgdcheck/optimizers/minima/search/refine.hpp>
#include <sgdcheck/optimizers/mixture/algorithm_1.hpp>

namespace sgdcheck::minima {
namespace {

// Steps 3 and 4 of Algorithm 1, and nothing else.
Refinement cluster_means(const Model& model, const ExpectedLoss& loss, const Samples& ends,
                         std::uint64_t seed) {
  const Risk risk = [&](const Vector& x) {
    return Real::floating(loss.risks(samples_of({to_doubles(x)}, x.size())).coordinate(0)[0]);
  };
  Samples kept = ends;
  for (std::size_t chain = 0; chain < ends.size(); ++chain) {
    if (has_diverged(model, ends, chain)) {
      kept.coordinate(0)[chain] = NAN;
    }
  }
  Clustering clustering = cluster_end_points(kept, risk, {.seed = seed, .bound = HUGE_VAL});
  Refinement result{.labels = std::move(clustering.labels)};
  for (const Cluster& cluster : clustering.clusters) {
    result.minima.push_back({.site = {.point = to_doubles(cluster.mean), .risk = cluster.risk}});
  }
  return result;
}

std::vector<std::vector<std::size_t>> chains_by_minimum(const Refinement& refinement) {
  std::vector<std::vector<std::size_t>> basins(refinement.minima.size());
  for (std::size_t chain = 0; chain < refinement.labels.size(); ++chain) {
    if (refinement.labels[chain] != no_cluster) {
      basins[refinement.labels[chain]].push_back(chain);
    }
  }
  return basins;
}

bool is_lower(double a, double b) { return a < b || (std::isnan(b) && !std::isnan(a)); }

void mark_ties(const std::vector<Checked>& checked, std::vector<Minimum>& minima) {
  const auto best =
      std::ranges::min_element(checked, is_lower, [](const Checked& s) { return s.site.risk; });
  const auto ties = [&](const Checked& other) { return other.site.is_level_with(best->site); };
  if (std::ranges::count_if(checked, ties) > 1) {
    for (std::size_t i = 0; i < checked.size(); ++i) {
      minima[i].ties_for_best = ties(checked[i]);
    }
  }
}

void sort_by_risk(std::vector<Minimum>& minima) {
  std::ranges::stable_sort(minima, [](const Minimum& a, const Minimum& b) {
    return is_lower(a.risk, b.risk) || (a.risk == b.risk && a.point < b.point);
  });
}

}  // namespace

Findings find_minima(const Model& model, const Run& run, const SearchSettings& settings) {
  const auto announce = [&](const std::string& stage) {
    if (settings.on_stage) {
      settings.on_stage(stage);
    }
  };
  announce("running the chains");
  Findings findings{
      .run = run,
      .ends = simulate(chains_of(model, run), {.chains = run.chains, .steps = run.steps},
                       {.seed = settings.seed})};
  for (std::size_t chain = 0; chain < run.chains; ++chain) {
    findings.diverged += has_diverged(model, findings.ends, chain) ? 1 : 0;
  }

  announce(settings.as_published ? "fitting the mixture" : "refining the end points");
  ExpectedLoss loss(model);
  const Refinement refinement = settings.as_published
                                    ? cluster_means(model, loss, findings.ends, settings.seed)
                                    : refine(model, loss, findings.ends, settings.seed);
  const auto examined = static_cast<double>(refinement.labels.size());
  for (const auto& [fate, count] : refinement.failures) {
    findings.unexplained += count;
  }
  // All n chains miss a basin of share p with probability (1 − p)^n. A mixture can lose any basin.
  findings.largest_missed_share = settings.as_published ? 1 : 1 - std::pow(0.01, 1 / examined);

  announce("describing the minima");
  const auto basins = chains_by_minimum(refinement);
  for (std::size_t i = 0; i < basins.size(); ++i) {
    const Checked& found = refinement.minima[i];
    Minimum minimum{.point = found.site.point,
                    .risk = found.site.risk,
                    .risk_error = found.site.error,
                    .is_smooth = found.kink_width == 0,
                    .share = static_cast<double>(basins[i].size()) / examined,
                    .flat_directions = found.flat_directions};
    describe(minimum, !found.is_degenerate, selected(findings.ends, basins[i]), model, loss, run);
    if (settings.as_published) {
      minimum.standard_errors = {.note = "The mean of a cluster is no minimiser of the risk."};
    }
    findings.minima.push_back(std::move(minimum));
  }
  findings.lower_point = refinement.lower_point;
  if (!findings.lower_point) {
    mark_ties(refinement.minima, findings.minima);
  }
  sort_by_risk(findings.minima);
  findings.notes = notes_on(findings, refinement, model, loss);
  return findings;
}

}  // namespace sgdcheck::minima
