#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <sgdcheck/engine/evidence/verify.hpp>

namespace sgdcheck::cli {

/// The words of the command that judges one claim again, given the options that repeat the run.
using Replay = std::function<std::vector<std::string>(const Claim& claim,
                                                      const std::vector<std::string>& options)>;

/// Whose claims they are. A user's are reported in more detail, and can be wrong input.
enum class Origin : std::uint8_t { built_in, claims_file, optimizer };

/// The results of a run, from which every kind of report is written.
struct Report {
  Settings settings;
  Replay replay;
  std::vector<Result> results;
  double seconds = 0;
  Origin origin = Origin::built_in;
  std::string convention;  ///< The update rule that a user's optimizer was seen to follow.

  std::size_t unexpected() const;
  /// For a shell.
  std::string replay_command(const Claim& claim) const;
};

/// `program audit ID options`.
Replay replay_by_audit(const std::string& program);

}  // namespace sgdcheck::cli
