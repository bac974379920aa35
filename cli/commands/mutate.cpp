#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <utility>

#include <sgdcheck/cli/program/outputs.hpp>
#include <sgdcheck/cli/program/selection.hpp>
#include <sgdcheck/cli/program/settings.hpp>
#include <sgdcheck/cli/reports/explanation.hpp>
#include <sgdcheck/cli/reports/mutants.hpp>
#include <sgdcheck/cli/terminal/progress.hpp>
#include <sgdcheck/properties/mutants/mutants.hpp>

namespace sgdcheck::cli {
namespace {

/// A whole run keeps the mutants of a piece that no claim uses: they survive, which is the point.
std::vector<Mutant> mutants_for(const std::vector<Baseline>& baselines, bool is_whole_run) {
  std::vector<Mutant> mutants = all_mutants();
  std::erase_if(mutants, [&](const Mutant& mutant) {
    return !is_whole_run && std::ranges::none_of(baselines, [&](const Baseline& baseline) {
      return baseline.pieces.contains(mutant.piece);
    });
  });
  if (mutants.empty()) {
    throw std::invalid_argument(
        "these claims use no formula, optimizer or noise that could be broken");
  }
  return mutants;
}

Status mutate(const Arguments& arguments) {
  std::vector<const Claim*> claims = select_claims(arguments.values("ID"));
  const Outputs outputs(arguments);
  MutationReport report{read_settings(arguments)};
  const bool exhaustive = std::exchange(report.settings.deep, false);

  std::vector<Baseline> baselines;
  {
    Progress progress(claims.size(), "claims");
    baselines = run_baselines(claims, report.settings, [&] { progress.advance(); });
    report.seconds = progress.seconds();
  }
  Report unbroken{report.settings, replay_by_audit(arguments.program)};
  for (const Baseline& baseline : baselines) {
    unbroken.results.push_back(baseline.result);
  }
  if (unbroken.unexpected() > 0) {
    std::fputs(
        ("Claims fail with nothing broken:\n" + explain_unexpected(unbroken, Style::of(stderr)))
            .c_str(),
        stderr);
    return Status::unexpected;
  }

  const std::vector<Mutant> mutants = mutants_for(baselines, claims.size() == registry().size());
  {
    Progress progress(mutants.size(), "mutants");
    report.fates =
        try_mutants(mutants, baselines, report.settings, exhaustive, [&] { progress.advance(); });
    report.seconds += progress.seconds();
  }
  if (exhaustive) {
    std::erase_if(claims, [&](const Claim* claim) {
      return std::ranges::any_of(report.fates, [&](const Fate& fate) {
        return std::ranges::count(fate.killed_by, claim) > 0;
      });
    });
    report.never_broken = claims;
  }
  outputs.print(mutants_text(report, Style::of(stdout)));
  outputs.write(json_option(), mutants_json(report));
  return report.unexcused() == 0 ? Status::as_expected : Status::unexpected;
}

const RegisteredCommand command{{
    .name = "mutate",
    .summary = "Break formulas, optimizers and noise, and see which claims notice; exit status 1 "
               "if a fault survives",
    .options = {prefixes_option(),
                seed_option(),
                threads_option(),
                {"--deep", "", "Run every claim on every mutant, and list claims that none breaks"},
                {"--false-alarm", "P", "As for audit"},
                json_option()},
    .examples = {{"", "every mutant, until its first kill"},
                 {"clt/update-rules --deep", "what one claim notices"}},
    .run = mutate,
}};

}  // namespace
}  // namespace sgdcheck::cli
