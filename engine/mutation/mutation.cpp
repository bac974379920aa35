#include <sgdcheck/engine/mutation/mutation.hpp>

#include <algorithm>
#include <tuple>

#include <sgdcheck/engine/evidence/parallel.hpp>

namespace sgdcheck {
namespace {

// By kind and not by the clock, so that a report repeats. A claim that expects a refutation comes
// last: it notices only by searching in vain.
auto cost(const Claim* claim) {
  return std::tuple(claim->expected == Expectation::refuted, claim->evidence, claim->samples);
}

std::vector<const Claim*> users_of(const std::string& piece,
                                   const std::vector<Baseline>& baselines) {
  std::vector<const Claim*> users;
  for (const auto& [result, pieces] : baselines) {
    if (result.as_expected() && pieces.contains(piece)) {
      users.push_back(result.claim);
    }
  }
  std::ranges::stable_sort(users, {}, cost);
  return users;
}

}  // namespace

std::vector<Baseline> run_baselines(const std::vector<const Claim*>& claims,
                                    const Settings& settings,
                                    const std::function<void()>& on_result) {
  std::vector<Baseline> baselines(claims.size());
  for_each_index(claims.size(), [&](std::size_t i) {
    Context context;
    baselines[i].result = verify(*claims[i], settings, context);
    baselines[i].pieces = context.used();
    on_result();
  });
  return baselines;
}

std::vector<Fate> try_mutants(const std::vector<Mutant>& mutants,
                              const std::vector<Baseline>& baselines, const Settings& settings,
                              bool exhaustive, const std::function<void()>& on_fate) {
  Settings verdict_only = settings;
  verdict_only.shrink = false;
  verdict_only.encloses_doubles = false;
  std::vector<Fate> fates(mutants.size());
  for_each_index(mutants.size(), [&](std::size_t i) {
    Fate& fate = fates[i];
    fate.mutant = &mutants[i];
    for (const Claim* claim : users_of(mutants[i].piece, baselines)) {
      if (!exhaustive && !fate.killed_by.empty()) {
        break;
      }
      Context context = mutants[i].context;
      const Result result = verify(*claim, verdict_only, context);
      ++fate.claims_run;
      fate.seconds += result.seconds;
      if (!result.as_expected() && result.verdict != Verdict::inconclusive) {
        fate.killed_by.push_back(claim);
      }
    }
    on_fate();
  });
  return fates;
}

}  // namespace sgdcheck
