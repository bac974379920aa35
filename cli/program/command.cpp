#include <sgdcheck/cli/program/command.hpp>

namespace sgdcheck::cli {
namespace {

std::map<std::string, Command>& registered() {
  static std::map<std::string, Command> by_name;
  return by_name;
}

}  // namespace

Options joined(const std::vector<Options>& groups) {
  Options all;
  for (const Options& group : groups) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

std::optional<std::string> Arguments::value(const std::string& name) const {
  return has(name) ? std::optional(given.at(name).front()) : std::nullopt;
}

std::vector<std::string> Arguments::values(const std::string& name) const {
  return has(name) ? given.at(name) : std::vector<std::string>{};
}

RegisteredCommand::RegisteredCommand(const Command& command) {
  registered().emplace(command.name, command);
}

const std::map<std::string, Command>& commands() { return registered(); }

}  // namespace sgdcheck::cli
