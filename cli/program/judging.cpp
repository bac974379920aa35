#include <sgdcheck/cli/program/judging.hpp>

#include <cstdio>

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

}  // namespace

Options judging_options() { return joined({settings_options(), {json_option(), junit_option()}}); }

Status judge_and_report(const std::vector<const Claim*>& claims, const Arguments& arguments,
                        const Replay& replay) {
  const Outputs outputs(arguments);
  const Report report = judge(claims, read_settings(arguments), replay);

  outputs.print(verdicts_text(report, Style::of(stdout)));
  if (outputs.takes_standard_output()) {
    std::fputs(explain_unexpected(report, Style::of(stderr)).c_str(), stderr);
  }
  outputs.write(json_option(), report_json(report));
  outputs.write(junit_option(), report_junit(report));
  return report.unexpected() == 0 ? Status::as_expected : Status::unexpected;
}

}  // namespace sgdcheck::cli
