#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sgdcheck::cli {

/// The exit status.
enum class Status : std::uint8_t { as_expected = 0, unexpected = 1, bad_call = 2 };

struct Option {
  std::string name;   ///< `--seed`, or `ID` for a positional argument.
  std::string value;  ///< What the help calls its value. A `--name` without one is a flag.
  std::string help;
  bool required = false;
  bool repeated = false;
};

using Options = std::vector<Option>;
Options joined(const std::vector<Options>& groups);

/// What the user typed, by the names of the options.
struct Arguments {
  std::string program;  ///< As it was called.
  std::map<std::string, std::vector<std::string>> given;

  bool has(const std::string& name) const { return given.contains(name); }
  std::optional<std::string> value(const std::string& name) const;
  std::vector<std::string> values(const std::string& name) const;
};

struct Example {
  std::string arguments;  ///< After the command's name.
  std::string purpose;
};

struct Command {
  std::string name;
  std::string summary;
  Options options;
  std::vector<Example> examples;  ///< The first also appears in the program's own help.
  /// Throws on a wrong call or input: the message is printed, and the exit status is 2.
  std::function<Status(const Arguments&)> run;
};

/// Adds a command to the program: `const RegisteredCommand name{{.name = …}};` at namespace scope.
struct RegisteredCommand {
  explicit RegisteredCommand(const Command& command);
};

const std::map<std::string, Command>& commands();

}  // namespace sgdcheck::cli
