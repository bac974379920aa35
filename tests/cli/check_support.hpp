#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

#include "cli/run_program.hpp"

namespace sgdcheck::cli {

/// Runs `check` on a file claims.toml with this text.
inline Outcome check_text(const std::string& text, std::vector<std::string> options = {}) {
  const ScratchFolder folder;
  options.insert(options.begin(), {"check", folder.write("claims.toml", text)});
  return run_program(options);
}

/// Five lines: the header, the name, the real x, the hypotheses and the conclusion.
inline std::string claim_on_x(const std::string& given, const std::string& holds) {
  return "[[claim]]\nname = \"a\"\nreals = [\"x\"]\ngiven = [\"" + given + "\"]\nholds = \"" +
         holds + "\"\n";
}

/// The JSON of the file's first claim.
inline nlohmann::json first_result(const std::string& text) {
  const Outcome outcome = check_text(text, {"--json", "-"});
  if (outcome.out.empty()) {
    throw std::runtime_error(outcome.err);
  }
  return nlohmann::json::parse(outcome.out).at("claims").at(0);
}

}  // namespace sgdcheck::cli
