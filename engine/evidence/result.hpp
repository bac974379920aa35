#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <sgdcheck/engine/claims/claim.hpp>

namespace sgdcheck {

enum class Verdict : std::uint8_t { proved, supported, refuted, inconclusive };

/// A drawn value as text: `3/2` where it is rational, otherwise with all its digits.
struct Binding {
  std::string name;
  std::string value;
};

/// A relation at one case, with its sides as text.
struct Sides {
  std::string left;
  std::string relation;  ///< `<`, `<=`, `=`, `!=`, or `~` for "within the resolution of".
  std::string right;
  std::string difference;  ///< right − left.
  bool holds;
};

/// The case that refuted a claim, or at which it was undefined.
struct Witness {
  std::vector<Binding> values;
  std::string part;  ///< The named part that failed; may be empty.
  /// The relations that decide it: one, or those of each side of a connective.
  std::vector<Sides> sides;
  std::string found_by;  ///< "search", "solver" or "known case".
};

/// How close an inequality came to failing.
struct Tightness {
  std::string part;
  /// The largest ratio of the smaller side to the larger, or, if no case had both sides positive,
  /// the least difference between them.
  double value;
  bool is_ratio;
  std::vector<Binding> at;
};

/// The value of a `near` or measured relation at the case where it was furthest off.
struct Measurement {
  std::string part;
  double value;
  double target;
  std::optional<Interval> interval;
  bool interval_is_exact = false;
};

struct Figure {
  std::string name;
  double value;
};

struct Result {
  const Claim* claim = nullptr;
  Verdict verdict = Verdict::inconclusive;
  /// Set if the verdict rests on other evidence than the claim asks for.
  std::optional<Evidence> evidence;
  std::size_t cases = 0;
  double seconds = 0;
  std::string note;  ///< Why it is inconclusive, or how the verdict came about; may be empty.
  /// The solver showed that nothing meets the hypotheses: the claim itself is at fault.
  bool is_contradictory = false;
  /// For `supported`: the sides of its identities agree to at least this many digits.
  std::optional<int> digits;
  /// The solver and its version, if the verdict trusts it.
  std::string solver;
  std::optional<Witness> witness;
  /// The witness breaks the claim only if sides that intervals cannot tell apart are equal.
  bool is_tie = false;
  std::vector<Tightness> tightness;  ///< One for each part with an inequality, the main one first.
  std::optional<double> resolution;
  std::vector<Measurement> measurements;
  std::vector<Figure> figures;  ///< From `Case::report`, the largest over the cases.

  /// Whether the verdict is the one that the claim expects. `inconclusive` never is.
  bool as_expected() const;
};

std::string to_string(Verdict verdict);

}  // namespace sgdcheck
