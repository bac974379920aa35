#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <sgdcheck/engine/evidence/result.hpp>

namespace sgdcheck {

struct Settings {
  std::uint64_t seed = 1;
  bool deep = false;
  /// The chance that any statistical claim of a whole run gives a wrong verdict.
  double false_alarm = 1e-6;
  /// Off where only the verdict matters.
  bool shrink = true;
  /// Off for deliberate faults, which accuse nobody. Long recursions then stay in doubles while a
  /// violation is confirmed; in intervals they take a thousand times as long.
  bool encloses_doubles = true;
};

/// Each statistical claim gets this fraction of the false-alarm budget, whatever else is run.
inline constexpr int false_alarm_shares = 64;

/// Judges one claim. The result depends on the claim, the settings and the context only, and
/// points to `claim`. A check that throws makes its claim inconclusive.
Result verify(const Claim& claim, const Settings& settings = {});
Result verify(const Claim& claim, const Settings& settings, Context& context);

/// Judges claims in parallel and returns the results in their order. `on_result` is called as each
/// one finishes, by one thread at a time.
std::vector<Result> verify_all(const std::vector<const Claim*>& claims, const Settings& settings,
                               const std::function<void(const Result&)>& on_result);

/// What a check draws and uses, learnt by running it once without judging it.
struct Outline {
  std::vector<std::string> hypotheses;  ///< Such as "0 < mu" and "d in 1..4".
  std::vector<std::string> required_cases;
  std::vector<std::string> parts;
  std::vector<std::string> pieces;  ///< Formulas, optimizers and noise.
};
Outline outline(const Claim& claim);

}  // namespace sgdcheck
