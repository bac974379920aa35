#pragma once

#include <functional>
#include <optional>
#include <string>

namespace sgdcheck {

struct Isolated {
  std::optional<std::string> text;  ///< Empty if the child did not finish.
  double seconds;                   ///< Of processor time.
};

/// Runs `work` in a forked child, which may hang, crash or run out of stack without harm. It gets
/// `seconds` of processor time, and 20 times as long by the wall clock. `work` must not need a lock
/// that another thread of this process may hold.
Isolated run_isolated(double seconds, const std::function<std::string()>& work);

}  // namespace sgdcheck
