#include <fmt/core.h>

#include <stdexcept>

#include <sgdcheck/cli/plots/experiments.hpp>
#include <sgdcheck/cli/program/outputs.hpp>
#include <sgdcheck/cli/program/settings.hpp>
#include <sgdcheck/cli/reports/experiments.hpp>
#include <sgdcheck/cli/reports/plots.hpp>
#include <sgdcheck/cli/terminal/progress.hpp>
#include <sgdcheck/cli/terminal/text.hpp>

namespace sgdcheck::cli {
namespace {

Table1 full_table(std::uint64_t seed, Context& use) {
  Progress progress(Table1::methods, "methods");
  return table_1(Table1::published_size, {seed}, use, [&] { progress.advance(); });
}

Status reproduce(const Arguments& arguments) {
  const std::string experiment = arguments.value("EXPERIMENT").value();
  if (experiment != "table-1" && experiment != "figure-1") {
    throw std::invalid_argument(
        fmt::format("the experiment must be table-1 or figure-1, not '{}'", printable(experiment)));
  }
  const Outputs outputs(arguments);
  const std::uint64_t seed = read_settings(arguments).seed;
  const auto report = [&](const auto& result) {
    outputs.print(experiment_text(result, Style::of(stdout)));
    outputs.write(json_option(), experiment_json(result, seed));
    if (outputs.wants(html_option())) {
      outputs.write(html_option(), plots_html("reproduce", experiment_json(result, seed),
                                              experiment_plots(result)));
    }
  };
  Context use;
  if (experiment == "table-1") {
    report(full_table(seed, use));
  } else {
    report(figure_1(Figure1::published_chains, {seed}, {.seed = seed}, use));
  }
  return Status::as_expected;
}

const RegisteredCommand command{{
    .name = "reproduce",
    .summary = "Run an experiment of Bonnerjee, Han and Wu at its published size",
    .options = {{"EXPERIMENT", "", "table-1 or figure-1", true},
                seed_option(),
                threads_option(),
                json_option(),
                html_option()},
    .examples = {{"table-1", "how much momentum inflates the covariance"},
                 {"figure-1 --seed random", "Algorithm 1 on Himmelblau's function, on new noise"}},
    .run = reproduce,
}};

}  // namespace
}  // namespace sgdcheck::cli
