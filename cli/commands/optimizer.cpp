#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <stdexcept>

#include <sgdcheck/cli/program/judging.hpp>
#include <sgdcheck/cli/program/parse_number.hpp>
#include <sgdcheck/cli/program/selection.hpp>
#include <sgdcheck/cli/protocol/program_optimizer.hpp>
#include <sgdcheck/cli/terminal/progress.hpp>
#include <sgdcheck/properties/conformance/laws.hpp>

namespace sgdcheck::cli {
namespace {

double read_timeout(const Arguments& arguments) {
  const std::string text = arguments.value("--timeout").value_or("60");
  const auto seconds =
      parse_number(text, std::numeric_limits<double>::min(), std::numeric_limits<double>::max());
  if (!seconds) {
    throw std::invalid_argument(
        fmt::format("--timeout must be a positive number of seconds, not '{}'", text));
  }
  return *seconds;
}

std::vector<const Claim*> selected_laws(const std::vector<Claim>& laws,
                                        const Arguments& arguments) {
  std::vector<const Claim*> all(laws.size());
  std::ranges::transform(laws, all.begin(), [](const Claim& law) { return &law; });
  return only(all, arguments.values("--only"), [](const auto& id, const auto& ids) {
    return fmt::format("there is no law '{}' for what the program declares. Its laws:\n  {}", id,
                       fmt::join(ids, "\n  "));
  });
}

Replay replay_of(const Arguments& arguments) {
  return [arguments](const Claim& law, const std::vector<std::string>& options) {
    std::vector<std::string> words{arguments.program, "optimizer", "--only", law.id};
    words.insert(words.end(), options.begin(), options.end());
    if (const auto timeout = arguments.value("--timeout")) {
      words.insert(words.end(), {"--timeout", *timeout});
    }
    words.emplace_back("--");
    const std::vector<std::string> command = arguments.values("COMMAND");
    words.insert(words.end(), command.begin(), command.end());
    return words;
  };
}

Status gate(const Arguments& arguments) {
  // The report points into the laws, so they outlive the judging.
  std::optional<ProgramOptimizer> program;
  std::optional<conformance::Laws> laws;
  return judge_and_report(arguments, [&](const Settings& settings) {
    program.emplace(arguments.values("COMMAND"), read_timeout(arguments));
    laws.emplace(*program);
    const std::vector<const Claim*> selected = selected_laws(laws->claims(), arguments);
    Progress progress(selected.size(), "laws");
    Report report{settings, replay_of(arguments)};
    report.origin = Origin::optimizer;
    report.convention = laws->convention();
    for (const Claim* law : selected) {
      report.results.push_back(laws->verify(*law, settings));
      progress.advance();
    }
    program->finish();
    report.seconds = progress.seconds();
    return report;
  });
}

const RegisteredCommand command{{
    .name = "optimizer",
    .summary = "Judge your own optimizer, in any language, by the optimizer laws",
    .options = joined({{{.name = "COMMAND",
                         .help = "After --, a program that speaks the protocol, and its arguments",
                         .required = true,
                         .repeated = true},
                        {.name = "--only",
                         .value = "LAW",
                         .help = "Only the law with this id; may be repeated",
                         .repeated = true},
                        {.name = "--timeout",
                         .value = "SECONDS",
                         .help = "How long to wait for each answer (default 60)"}},
                       judging_options()}),
    .examples = {{"-- python my_sgd.py", "your optimizer against the laws"},
                 {"--junit laws.xml -- ./my_sgd", "a gate for CI"}},
    .run = gate,
}};

}  // namespace
}  // namespace sgdcheck::cli
