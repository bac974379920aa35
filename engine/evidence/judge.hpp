#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include <sgdcheck/engine/claims/statement.hpp>

// Judging one statement about one case.
namespace sgdcheck {

enum class Truth : std::uint8_t {
  yes,
  no,
  open,        ///< Defined, but intervals overlap.
  unresolved,  ///< Some side has no finite interval, and so may be undefined.
  undefined,
};

inline bool is_decided(Truth truth) { return truth == Truth::yes || truth == Truth::no; }

struct Standard {
  double resolution = 0;
  /// The chance that one confidence interval misses.
  double level = 0;
};

/// Tied sides that agree to fewer digits merely have wide intervals.
inline constexpr int least_digits = 10;

Truth judge(const Statement& statement, const Standard& standard = {});
/// What the truth would be if all tied sides that agree were equal. It settles nothing.
Truth judge_supposing_equality(const Statement& statement, const Standard& standard = {});

/// For a statement that is open only because intervals cannot confirm its identities: the digits
/// to which they all agree. Otherwise 0.
int digits_of_identities(const Statement& statement, const Standard& standard);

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

/// Whether all its sides are rationals.
bool is_exact(const Statement& statement);

/// The uncertainty of whichever side of a relation was measured.
inline const std::optional<Estimate>& estimate_of(const Statement& relation) {
  return relation.left_estimate ? relation.left_estimate : relation.right_estimate;
}

}  // namespace sgdcheck
