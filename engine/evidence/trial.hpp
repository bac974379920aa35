#pragma once

#include <cstdint>
#include <optional>

#include <sgdcheck/engine/evidence/drawn_case.hpp>
#include <sgdcheck/engine/evidence/judge.hpp>
#include <sgdcheck/engine/evidence/verify.hpp>

// Running a check on one case and judging what it returns.
namespace sgdcheck {

enum class Outcome : std::uint8_t {
  held,
  violated,
  undefined,
  discarded,     ///< It failed a hypothesis.
  tied,          ///< It is violated if sides that no precision tells apart are equal.
  unresolved,    ///< Rounding hides the answer in some other way, at every precision.
  out_of_reach,  ///< See OutOfReach.
  uncertain,     ///< A confidence interval straddles its band.
};

struct Trial {
  Outcome outcome = Outcome::held;
  /// Set if it held but for identities, whose sides agree to this many digits.
  std::optional<int> digits;
  CaseRecord record;
  Statement statement;
  Standard standard;

  bool refutes() const { return outcome == Outcome::violated; }
};

/// A claim with all that its verdict may depend on.
struct Subject {
  const Claim& claim;
  const Settings& settings;
  Context& context;

  double resolution() const;
  std::size_t cases() const;
  CaseSettings case_settings() const { return {settings.deep}; }
};

/// Runs the case at rising precision until it is settled. Doubles settle only that it holds or is
/// discarded. `level` is shared among the case's confidence intervals.
Trial run_trial(const Subject& subject, const Choices& choices, Chooser* chooser,
                const CaseSettings& settings, double level = 0);
Trial run_trial(const Subject& subject, const Choices& choices, Chooser* chooser = nullptr);
/// The same, but it takes a violation in doubles at its word. For finding, not for a verdict.
Trial run_unconfirmed(const Subject& subject, const Choices& choices);
/// Runs it once, in the widest intervals that `run_trial` uses.
Trial run_coarsely(const Subject& subject, const Choices& choices);
/// The same case from rationals and in at least 300 digits, for a report.
Trial sharpened(const Subject& subject, const Trial& trial);

/// The case of a violated or undefined trial, and the relations at fault.
Witness witness_of(const Trial& trial, std::string found_by);

/// The lower, the simpler the case is to read.
std::size_t length_of(const std::vector<Drawn>& values);

/// A simpler case with the same outcome, in at most `budget` runs of `rerun`.
Trial simplest(Trial trial, std::size_t budget, const std::function<Trial(const Choices&)>& rerun);

}  // namespace sgdcheck
