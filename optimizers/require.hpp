#pragma once

#include <stdexcept>
#include <string>

#include <sgdcheck/engine/claims/statement.hpp>

namespace sgdcheck {

/// Throws std::invalid_argument, with the rule and the value, if a number breaks the condition.
inline void require(const Real& value, const Statement& condition, const std::string& rule) {
  if (!value.is_symbolic() && !holds(condition)) {
    throw std::invalid_argument(rule + ", but it is " + to_string(value));
  }
}

}  // namespace sgdcheck
