#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include <sgdcheck/engine/numbers/real.hpp>

// The adapter to RapidCheck, which generates and shrinks every case. It uses generators and
// shrink trees directly: `rc::check` reads RC_PARAMS and keeps state that is not thread-safe.
namespace sgdcheck {

/// The randomness behind one draw. It is relative to the draw's range, so a case still meets its
/// hypotheses when an earlier draw changes.
struct Choice {
  /// Positive. The distance from a range's one end, or the odds of the position between two ends.
  Real size = 1;
  bool negative = false;
  /// Selects an integer, an option or a landmark.
  std::uint32_t index = 0;
  enum class Place : std::uint8_t { inside, on_landmark, beside_landmark } place = Place::inside;
  /// Overrides the rest: the value of a known case, of the solver or of a shrinking step.
  std::optional<Real> fixed;
};

using Choices = std::map<std::string, Choice>;

/// A stream of choices that depends on a seed and a name only.
class Chooser {
 public:
  Chooser(std::uint64_t seed, const std::string& name);
  Chooser(const Chooser&) = delete;
  Chooser& operator=(const Chooser&) = delete;
  ~Chooser();

  /// `bounded` is whether the range has two ends.
  Choice fresh(bool bounded);
  /// The choices with one or two of them moved, by steps of many sizes.
  Choices nearby(Choices choices);
  std::uint64_t bits();

 private:
  struct Stream;
  std::unique_ptr<Stream> stream_;
};

/// Replaces one choice after another by a simpler one while `accept` agrees. `value_of` gives what
/// a choice led to in the case accepted last.
Choices shrink(Choices choices, const std::function<Real(const std::string&)>& value_of,
               const std::function<bool(const Choices&)>& accept);

}  // namespace sgdcheck
