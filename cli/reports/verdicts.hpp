#pragma once

#include <string>

#include <sgdcheck/cli/reports/report.hpp>
#include <sgdcheck/cli/terminal/style.hpp>

namespace sgdcheck::cli {

/// The report for a person: a table of verdicts, then whatever was unexpected, then a summary.
std::string verdicts_text(const Report& report, const Style& style = {});

}  // namespace sgdcheck::cli
