#pragma once

#include <functional>
#include <optional>
#include <string>

namespace sgdcheck {

/// Runs `work` in a forked child, which may hang, crash or run out of stack without harm. Gives its
/// text, or nothing if it had none within `seconds`. `work` must not need a lock that another
/// thread of this process may hold.
std::optional<std::string> run_isolated(double seconds, const std::function<std::string()>& work);

}  // namespace sgdcheck
