#include <sgdcheck/cli/program/judging.hpp>

#include <fmt/core.h>

#include <cstdio>

#include <sgdcheck/cli/inputs/text_file.hpp>
#include <sgdcheck/cli/program/outputs.hpp>
#include <sgdcheck/cli/program/settings.hpp>
#include <sgdcheck/cli/reports/explanation.hpp>
#include <sgdcheck/cli/reports/json.hpp>
#include <sgdcheck/cli/reports/junit.hpp>
#include <sgdcheck/cli/reports/verdicts.hpp>
#include <sgdcheck/cli/terminal/progress.hpp>

namespace sgdcheck::cli {
namespace {

Report judge(const std::vector<const Claim*>& claims, const Settings& settings,
             const Replay& replay) {
  Progress progress(claims.size(), "claims");
  Report report{settings, replay};
  report.results = verify_all(claims, settings, [&](const Result&) { progress.advance(); });
  report.seconds = progress.seconds();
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

Options judging_options() { return joined({settings_options(), {json_option(), junit_option()}}); }

Status judge_and_report(const std::vector<const Claim*>& claims, const Arguments& arguments,
                        const Replay& replay, Origin origin) {
  const Outputs outputs(arguments);
  Report report = judge(claims, read_settings(arguments), replay);
  report.origin = origin;

  outputs.print(verdicts_text(report, Style::of(stdout)));
  if (outputs.takes_standard_output()) {
    std::fputs(explain_unexpected(report, Style::of(stderr)).c_str(), stderr);
  }
  outputs.write(json_option(), report_json(report));
  outputs.write(junit_option(), report_junit(report));
  if (origin == Origin::claims_file) {
    refuse_contradictions(report);
  }
  return report.unexpected() == 0 ? Status::as_expected : Status::unexpected;
}

}  // namespace sgdcheck::cli
