#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include <sgdcheck/engine/claims/statement.hpp>

// Judging one statement about one case.
namespace sgdcheck {

enum class Truth : std::uint8_t { yes, no, unresolved, undefined };

struct Judgement {
  Truth truth = Truth::yes;
  /// False if the answer rests on a tie between rounded numbers.
  bool firm = true;
};

struct Standard {
  double resolution = 0;
  /// The chance that one confidence interval misses.
  double level = 0;
};

Judgement judge(const Statement& statement, const Standard& standard = {});

/// What `holds` throws when it has no answer.
struct Undecided : std::runtime_error {
  explicit Undecided(Truth why)
      : std::runtime_error("a comparison is undefined or hidden by rounding"), truth(why) {}
  Truth truth;
};

/// One conjunct of a statement, under the nearest name above it.
struct Part {
  std::string name;
  const Statement* statement;
  /// False under a premise that this case does not meet.
  bool reached;
};

/// Splits conjunctions, and steps into implications whose premise is decided.
std::vector<Part> parts_of(const Statement& statement, const Standard& standard);

/// The relations that a statement is made of.
std::vector<const Statement*> relations_of(const Statement& statement);
/// Those of which it is a conjunction.
std::vector<const Statement*> conjuncts_of(const Statement& statement);

/// The uncertainty of whichever side of a relation was measured.
inline const std::optional<Estimate>& estimate_of(const Statement& relation) {
  return relation.left_estimate ? relation.left_estimate : relation.right_estimate;
}

}  // namespace sgdcheck
