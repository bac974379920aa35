#include <sgdcheck/cli/reports/report.hpp>

#include <fmt/core.h>

#include <algorithm>

#include <sgdcheck/cli/terminal/text.hpp>

namespace sgdcheck::cli {

std::size_t Report::unexpected() const {
  return static_cast<std::size_t>(std::ranges::count(results, false, &Result::as_expected));
}

std::string Report::replay_command(const Claim& claim) const {
  std::vector<std::string> options{"--seed", std::to_string(settings.seed)};
  if (settings.deep) {
    options.emplace_back("--deep");
  }
  if (settings.false_alarm != Settings().false_alarm) {
    options.insert(options.end(), {"--false-alarm", fmt::format("{}", settings.false_alarm)});
  }
  return shell_command(replay(claim, options));
}

Replay replay_by_audit(const std::string& program) {
  return [program](const Claim& claim, const std::vector<std::string>& options) {
    std::vector<std::string> words{program, "audit", claim.id};
    words.insert(words.end(), options.begin(), options.end());
    return words;
  };
}

}  // namespace sgdcheck::cli
