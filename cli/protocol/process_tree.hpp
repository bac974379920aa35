#pragma once

#include <sys/types.h>

#include <array>
#include <csignal>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <sgdcheck/cli/program/held_signals.hpp>

namespace sgdcheck::cli {

/// A program and all that it starts, none of which outlives this object. One at a time: while it
/// lives, it holds back the signals that would end us, and SIGPIPE is ignored.
class ProcessTree {
 public:
  ProcessTree();
  ProcessTree(const ProcessTree&) = delete;
  ProcessTree& operator=(const ProcessTree&) = delete;
  ~ProcessTree() { end(); }

  /// Starts the program with these as its standard input, output and error. Throws Unreachable.
  void start(std::vector<std::string> command, const std::array<int, 3>& streams);
  /// Empty while the program runs; then its status as `waitpid` gives it. If a signal was held
  /// back, ends the tree and then us.
  std::optional<int> status();
  /// Kills whatever is left, and then obeys a signal that was held back.
  void end();

 private:
  pid_t root_ = 0;
  std::optional<int> status_;
  std::set<pid_t> strangers_;  // Children from before, such as the tee of `2> >(tee log)`.
  std::map<int, void (*)(int)> old_handlers_;
  std::optional<HeldSignals> held_{std::in_place};
};

}  // namespace sgdcheck::cli
