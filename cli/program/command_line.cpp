// The only file that includes CLI11, which is slow to compile.
#include <sgdcheck/cli/program/command_line.hpp>

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <iostream>
#include <stdexcept>

#include <sgdcheck/cli/program/out_of_memory.hpp>
#include <sgdcheck/cli/program/settings.hpp>
#include <sgdcheck/engine/language/nearest.hpp>

namespace sgdcheck::cli {
namespace {

constexpr const char* exit_statuses =
    "\nExit status: 0 if every verdict is as expected, 1 if one is not, 2 for a wrong call or "
    "input.";

std::string example_line(const Command& command, const Example& example) {
  return fmt::format("  sgdcheck {:<42} {}\n", command.name + ' ' + example.arguments,
                     example.purpose);
}

// CLI11 would take the `--deep` of `--json --deep` for the name of a file.
std::string refuse_option(const std::string& value) {
  return value.starts_with("--") ? "needs a value, but " + value + " follows" : "";
}

void declare(CLI::App& parser, const Option& option) {
  const bool named = option.name.starts_with("--");
  if (named && option.value.empty()) {
    parser.add_flag(option.name)->description(option.help)->disable_flag_override();
    return;
  }
  CLI::Option* declared = parser.add_option(option.name, CLI::callback_t{}, option.help);
  declared->type_name(option.value)->required(option.required);
  if (named) {
    declared->check(refuse_option);
  }
  if (option.repeated && named) {
    declared->take_all();  // One value each time, so that it cannot swallow a positional one.
  } else if (option.repeated) {
    declared->expected(1, -1)->allow_extra_args();
  }
}

void declare_commands(CLI::App& app) {
  std::string overview = "Examples:\n";
  for (const auto& [name, command] : commands()) {
    CLI::App* parser = app.add_subcommand(name, command.summary)->group("Commands");
    for (const Option& option : command.options) {
      declare(*parser, option);
    }
    std::string examples = "Examples:\n";
    for (const Example& example : command.examples) {
      examples += example_line(command, example);
    }
    parser->footer(examples + exit_statuses);
    overview += example_line(command, command.examples.at(0));
  }
  app.footer(overview + "\n`sgdcheck COMMAND --help` lists a command's options." + exit_statuses);
}

void require_command(const std::string& word) {
  std::vector<std::string> names;
  for (const auto& [name, command] : commands()) {
    if (name == word) {
      return;
    }
    names.push_back(name);
  }
  const std::string hint = suggestion(word, names);
  throw std::invalid_argument(fmt::format("there is no command '{}'. {}", word,
                                          hint.empty() ? "`sgdcheck --help` lists them." : hint));
}

Status run_command(const CLI::App& parser, const std::vector<std::string>& words) {
  const Command& command = commands().at(parser.get_name());
  Arguments arguments{words.front()};
  for (const Option& option : command.options) {
    if (parser.count(option.name) > 0) {
      arguments.given[option.name] = parser.get_option(option.name)->results();
    }
  }
  // Another program's words must arrive as typed, and CLI11 would split `[a,b]` in two.
  if (arguments.has("COMMAND")) {
    const auto dashes = std::ranges::find(words, "--");
    if (words.end() - dashes < 2 || *(dashes + 1) != arguments.values("COMMAND").front()) {
      throw std::invalid_argument("put -- between the options and the COMMAND");
    }
    arguments.given["COMMAND"].assign(dashes + 1, words.end());
  }
  return with_thread_limit(arguments, command.run);
}

Status parse_and_run(int argc, const char* const* argv) {
  CLI::App app("Property-based verification of the convergence theory of SGD.", "sgdcheck");
  app.set_version_flag("--version", "sgdcheck " SGDCHECK_VERSION);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.require_subcommand(0, 1);
  declare_commands(app);
  if (argc > 1 && argv[1][0] != '-') {
    require_command(argv[1]);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);  // Prints the help or the version.
    return Status::as_expected;
  } catch (const CLI::ParseError& error) {
    const bool has_command = !app.get_subcommands().empty();
    throw std::invalid_argument(
        fmt::format("{}\nOptions follow the command: see `sgdcheck {} --help`.", error.what(),
                    has_command ? app.get_subcommands().front()->get_name() : "COMMAND"));
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return Status::bad_call;
  }
  return run_command(*app.get_subcommands().front(), {argv, argv + argc});
}

}  // namespace

Status run(int argc, const char* const* argv) {
  try {
    return parse_and_run(argc, argv);
  } catch (const std::exception& error) {
    exit_if_out_of_memory(error);
    std::cerr << "sgdcheck: " << error.what() << '\n';
    return Status::bad_call;
  }
}

}  // namespace sgdcheck::cli
