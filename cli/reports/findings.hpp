#pragma once

#include <string>
#include <vector>

#include <sgdcheck/cli/inputs/problem_file.hpp>
#include <sgdcheck/cli/terminal/style.hpp>
#include <sgdcheck/optimizers/minima/findings.hpp>

namespace sgdcheck::cli {

/// A finished search, from which every kind of report is written.
struct MinimaReport {
  ProblemFile problem;
  minima::SearchSettings settings;
  minima::Findings findings;
};

std::vector<std::string> variable_names(const minima::Model& model);
/// The options that repeat the run exactly.
std::string run_text(const minima::Run& run);

std::string findings_text(const MinimaReport& report, const Style& style);
std::string findings_json(const MinimaReport& report);

}  // namespace sgdcheck::cli
