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
  unresolved,    ///< Rounding hides the answer, even in high precision.
  out_of_reach,  ///< See OutOfReach.
  uncertain,     ///< A confidence interval straddles its band.
};

struct Trial {
  Outcome outcome = Outcome::held;
  /// False if the outcome rests on a tie between rounded numbers.
  bool firm = true;
  CaseRecord record;
  Statement statement;
  Standard standard;

  bool refutes() const { return outcome == Outcome::violated && firm; }
};

/// A claim with all that its verdict may depend on.
struct Subject {
  const Claim& claim;
  const Settings& settings;
  Context& context;

  double resolution() const;
  std::size_t cases() const;
  /// The arithmetic and depth of a first run.
  CaseSettings case_settings() const;
};

/// Whatever does not plainly hold in doubles is run again in high precision. `level` is shared
/// among the case's confidence intervals.
Trial run_trial(const Subject& subject, const Choices& choices, Chooser* chooser,
                const CaseSettings& settings, double level = 0);
Trial run_trial(const Subject& subject, const Choices& choices, Chooser* chooser = nullptr);
/// The same case in the best arithmetic that the claim allows, for a report.
Trial sharpened(const Subject& subject, const Trial& trial);

/// The case of a violated or undefined trial, and the relations at fault.
Witness witness_of(const Trial& trial, std::string found_by);

/// The lower, the simpler the case is to read.
std::size_t length_of(const std::vector<Drawn>& values);

/// A simpler case with the same outcome, in at most `budget` runs of `rerun`.
Trial simplest(Trial trial, std::size_t budget, const std::function<Trial(const Choices&)>& rerun);

}  // namespace sgdcheck
