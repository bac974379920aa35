#pragma once

#include <string>
#include <vector>

#include <sgdcheck/cli/terminal/style.hpp>
#include <sgdcheck/engine/mutation/mutation.hpp>

namespace sgdcheck::cli {

struct MutationReport {
  Settings settings;
  std::vector<Fate> fates;
  /// Known only after a run of every claim on every mutant.
  std::optional<std::vector<const Claim*>> never_broken;
  double seconds = 0;

  std::size_t unexcused() const;
};

std::string mutants_text(const MutationReport& report, const Style& style);
std::string mutants_json(const MutationReport& report);

}  // namespace sgdcheck::cli
