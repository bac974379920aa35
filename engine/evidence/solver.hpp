#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include <sgdcheck/engine/claims/statement.hpp>

// The adapter to Z3.
namespace sgdcheck {

/// Something is outside real algebra, and so beyond the solver.
struct NotAlgebraic : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Asks for a point that meets the hypotheses and at which the goal is as sought.
struct Query {
  enum class Sought : std::uint8_t { true_goal, false_goal, undefined_goal };

  Vector variables;
  Statement hypotheses;
  Statement goal;
  Sought sought;
  /// If positive, the solver runs in a child process, for this long at most.
  double seconds = 0;
};

struct Answer {
  enum class Status : std::uint8_t { found, none, unknown };

  /// An irrational value is `precise`, and `root` gives its polynomial and an interval.
  struct Value {
    Real number;
    std::string root;
  };

  Status status;
  std::vector<Value> point;  ///< One for each variable.
  std::string reason;        ///< Why it is unknown.
  double child_seconds = 0;
};

Answer solve(const Query& query);

/// A conjunction without the conjuncts that have a transcendental function or a variable exponent.
Statement algebraic_part(const Statement& conjunction);

}  // namespace sgdcheck
