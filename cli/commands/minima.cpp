#include <fmt/core.h>

#include <sgdcheck/cli/inputs/text_file.hpp>
#include <sgdcheck/cli/plots/end_points.hpp>
#include <sgdcheck/cli/program/outputs.hpp>
#include <sgdcheck/cli/program/settings.hpp>
#include <sgdcheck/cli/reports/findings.hpp>
#include <sgdcheck/cli/reports/plots.hpp>
#include <sgdcheck/cli/terminal/progress.hpp>

namespace sgdcheck::cli {
namespace {

// The search keeps every chain's end point.
constexpr std::size_t most_coordinates = 20'000'000;

minima::Findings search(const ProblemFile& problem, minima::SearchSettings settings) {
  const std::size_t most_chains = most_coordinates / problem.model.variables.size();
  if (problem.request.chains > most_chains) {
    throw InputError(fmt::format(
        "{}: with this many variables, minima takes at most {} chains. Use fewer, or simulate.",
        problem.path, most_chains));
  }
  std::optional<Progress> progress(std::in_place, 0, "choosing the run");
  settings.on_stage = [&](const std::string& stage) { progress.emplace(0, stage); };
  return minima::find_minima(
      problem.model, minima::choose_run(problem.model, problem.request, settings.seed), settings);
}

Status find_and_report(const Arguments& arguments) {
  const Outputs outputs(arguments);
  MinimaReport report{.settings = {read_settings(arguments).seed, arguments.has("--as-published")}};
  report.problem = read_problem_file(arguments);
  outputs.spare(report.problem.data_path);
  report.findings = search(report.problem, report.settings);
  outputs.print(findings_text(report, Style::of(stdout)));
  outputs.write(json_option(), findings_json(report));
  if (outputs.wants(html_option())) {
    outputs.write(html_option(),
                  plots_html("minima", findings_json(report),
                             end_point_plots(report.problem.model, report.findings)));
  }
  if (!report.findings.minima.empty()) {
    return Status::as_expected;
  }
  if (outputs.takes_standard_output()) {
    fmt::print(stderr, "{}", findings_text(report, Style::of(stderr)));
  }
  return Status::unexpected;
}

const RegisteredCommand command{{
    .name = "minima",
    .summary = "Find the local minima of your own loss; exit status 1 if there is none",
    .options = joined({problem_options(),
                       {{"--as-published", "", "Algorithm 1 alone: the cluster means, unrefined"},
                        seed_option(),
                        threads_option(),
                        json_option(),
                        html_option()}}),
    .examples = {{"examples/problems/himmelblau.toml", "every minimum of a loss"},
                 {"fit.toml --chains 100000", "look for smaller basins"},
                 {"fit.toml --json fit.json", "all matrices, for a script"}},
    .run = find_and_report,
}};

}  // namespace
}  // namespace sgdcheck::cli
