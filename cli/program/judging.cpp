#include <sgdcheck/cli/program/judging.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include <sgdcheck/cli/inputs/text_file.hpp>
#include <sgdcheck/cli/program/outputs.hpp>
#include <sgdcheck/cli/program/settings.hpp>
#include <sgdcheck/cli/reports/explanation.hpp>
#include <sgdcheck/cli/reports/html.hpp>
#include <sgdcheck/cli/reports/json.hpp>
#include <sgdcheck/cli/reports/junit.hpp>
#include <sgdcheck/cli/reports/verdicts.hpp>
#include <sgdcheck/cli/terminal/progress.hpp>
#include <sgdcheck/optimizers/ensemble/ranks.hpp>

namespace sgdcheck::cli {
namespace {

using OnResult = std::function<void(const Result&)>;

// All ranks judge the statistical claims together, one at a time so that their ensembles match.
// The other claims are left to rank 0, which alone reports.
std::vector<Result> verify_on_ranks(const std::vector<const Claim*>& claims,
                                    const Settings& settings, const OnResult& on_result) {
  std::map<const Claim*, Result> by_claim;
  std::vector<const Claim*> others;
  for (const Claim* claim : claims) {
    if (claim->evidence == Evidence::statistical) {
      on_result(by_claim[claim] = verify(*claim, settings));
    } else {
      others.push_back(claim);
    }
  }
  if (ranks().index() > 0) {
    return {};
  }
  const WorkingWith alone;
  for (const Result& result : verify_all(others, settings, on_result)) {
    by_claim[result.claim] = result;
  }
  std::vector<Result> results;
  results.reserve(claims.size());
  for (const Claim* claim : claims) {
    results.push_back(by_claim.at(claim));
  }
  return results;
}

void say_how_to_accept(Result& result) {
  if (result.verdict == Verdict::supported && result.claim->expected == Expectation::proved) {
    result.note += R"(. That is no proof; to accept it, add expect = "holds" to the claim)";
  }
}

Report judge_in_parallel(const std::vector<const Claim*>& claims, const Settings& settings,
                         const Replay& replay, Origin origin) {
  Progress progress(claims.size(), "claims");
  Report report{settings, replay};
  const OnResult advance = [&](const Result&) { progress.advance(); };
  report.results = ranks().count() > 1 ? verify_on_ranks(claims, settings, advance)
                                       : verify_all(claims, settings, advance);
  report.seconds = progress.seconds();
  report.origin = origin;
  if (origin == Origin::claims_file) {
    std::ranges::for_each(report.results, say_how_to_accept);
  }
  return report;
}

void refuse_contradictions(const Report& report) {
  std::string message;
  for (const Result& result : report.results) {
    if (result.is_contradictory) {
      message += fmt::format(
          "{}{}: nothing meets the hypotheses of '{}'. Correct or drop one of its 'given'.",
          message.empty() ? "" : "\n", to_string(result.claim->source), result.claim->id);
    }
  }
  if (!message.empty()) {
    throw InputError(message);
  }
}

}  // namespace

Options judging_options() {
  return joined({settings_options(), {json_option(), junit_option(), html_option()}});
}

Status judge_and_report(const std::vector<const Claim*>& claims, const Arguments& arguments,
                        const Replay& replay, Origin origin) {
  return judge_and_report(arguments, [&](const Settings& settings) {
    return judge_in_parallel(claims, settings, replay, origin);
  });
}

Status judge_and_report(const Arguments& arguments,
                        const std::function<Report(const Settings&)>& judge) {
  const Outputs outputs(arguments);
  const Report report = judge(read_settings(arguments));
  if (ranks().index() > 0) {
    return Status::as_expected;
  }

  outputs.print(verdicts_text(report, Style::of(stdout)));
  if (outputs.takes_standard_output()) {
    std::fputs(explain_unexpected(report, Style::of(stderr)).c_str(), stderr);
  }
  outputs.write(json_option(), report_json(report));
  outputs.write(junit_option(), report_junit(report));
  if (outputs.wants(html_option())) {
    const WorkingWith alone;  // The plots run chains, and the other ranks have left.
    outputs.write(html_option(), report_html(report));
  }
  if (report.origin == Origin::claims_file) {
    refuse_contradictions(report);
  }
  return report.unexpected() == 0 ? Status::as_expected : Status::unexpected;
}

}  // namespace sgdcheck::cli
