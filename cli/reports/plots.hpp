#pragma once

#include <string>
#include <vector>

#include <sgdcheck/cli/plots/plot.hpp>
#include <sgdcheck/cli/reports/json.hpp>

namespace sgdcheck::cli {

/// The array that cli/html/plots.js draws.
Json plots_json(const Plots& plots);

/// The page of a command, from the text of its JSON report.
std::string plots_html(const std::string& kind, const std::string& report, const Plots& plots);

/// Examples for each paper that has a claim among the results.
Json audit_plots(const std::vector<Result>& results, const Settings& settings);

}  // namespace sgdcheck::cli
