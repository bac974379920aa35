#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <sgdcheck/engine/claims/statement.hpp>

namespace sgdcheck {

/// The values that a drawn number may take. Its ends may depend on earlier draws.
struct Range {
  std::optional<Real> low;
  std::optional<Real> high;
  bool includes_low = false;
  bool includes_high = false;
  Vector landmarks;
  /// Integers only. The ends must be integers, and included.
  bool is_whole = false;
  /// The range guides the draws but is no hypothesis: a given value may lie outside it.
  bool is_hint = false;

  /// Points that cases hit on purpose and approach from both sides. Included ends are hit anyway.
  Range hitting(Vector points) &&;
  Statement contains(const Real& x) const;
};

inline Range anywhere() { return {}; }
inline Range above(const Real& low) { return {low, {}}; }
inline Range at_least(const Real& low) { return {low, {}, true}; }
inline Range open(const Real& low, const Real& high) { return {low, high}; }
inline Range closed(const Real& low, const Real& high) { return {low, high, true, true}; }
inline Range left_open(const Real& low, const Real& high) { return {low, high, false, true}; }
inline Range right_open(const Real& low, const Real& high) { return {low, high, true, false}; }

/// The source of a claim's case. A check draws its inputs by name, and the engine decides what it
/// gets: rationals, doubles, high precision, or the solver's variables. A name is drawn once.
class Case {
 public:
  Case() = default;
  Case(const Case&) = delete;
  Case& operator=(const Case&) = delete;
  virtual ~Case() = default;

  /// Spans many orders of magnitude, lands on boundaries and shrinks to short fractions.
  virtual Real real(const std::string& name, const Range& range) = 0;
  /// From `low` to `high` inclusive; shrinks towards 0. The solver takes each value in turn.
  virtual int integer(const std::string& name, int low, int high) = 0;
  /// The index of one of the options; shrinks towards the first.
  virtual std::size_t pick(const std::string& name, const std::vector<std::string>& options) = 0;
  /// A hypothesis that the ranges cannot express. A case that fails it ends here, uncounted.
  virtual void given(const Statement& hypothesis) = 0;
  /// The claim is inconclusive unless some case meets the condition.
  virtual void must_see(const std::string& name, const Statement& condition) = 0;
  /// Adds a figure to the report, such as the number of chains left out.
  virtual void report(const std::string& name, double value) = 0;

  /// The number in this case's arithmetic. For long computations that start from constants.
  virtual Real number(const Real& constant) const = 0;
  /// For statistical claims: how many samples to take at this look, and their seed.
  virtual std::size_t samples() const = 0;
  virtual std::uint64_t noise_seed() = 0;
  /// Whether this is a `--deep` run, whose finer resolution may need longer horizons.
  virtual bool deep() const = 0;

  Real positive(const std::string& name) { return real(name, above(0)); }
  /// From `low` to `high` inclusive, as a size or an index.
  std::size_t size(const std::string& name, std::size_t low, std::size_t high);
  /// Entries `name1`, `name2` and so on.
  Vector vector(const std::string& name, std::size_t dimension, const Range& range = anywhere());
};

}  // namespace sgdcheck
