#pragma once

#include <vector>

#include <sgdcheck/cli/program/command.hpp>
#include <sgdcheck/cli/reports/report.hpp>

namespace sgdcheck::cli {

/// The options of every command that judges claims: the settings and the reports.
Options judging_options();

/// Judges the claims as those options ask, shows progress, and writes every report.
Status judge_and_report(const std::vector<const Claim*>& claims, const Arguments& arguments,
                        const Replay& replay, Origin origin = Origin::built_in);
/// Likewise where `judge` makes the report. It is called once the options are known to be good.
Status judge_and_report(const Arguments& arguments,
                        const std::function<Report(const Settings&)>& judge);

}  // namespace sgdcheck::cli
