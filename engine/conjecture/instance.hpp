#pragma once

#include <vector>

#include <sgdcheck/engine/conjecture/conjecture.hpp>
#include <sgdcheck/engine/conjecture/ties.hpp>
#include <sgdcheck/engine/numbers/tape.hpp>

namespace sgdcheck {

/// A conjecture at fixed values of its integers, traced into functions of its reals.
class Instance {
 public:
  /// Throws Discarded if the integers alone fail a hypothesis.
  Instance(const Conjecture& conjecture, const Vector& integers);

  /// Where the next real should be drawn, given the earlier ones: the bounds and the landmarks that
  /// relations linear in it give.
  Range range_after(const Vector& earlier) const;

  /// The hypotheses and then the conclusion, at a point.
  std::vector<Statement> at(const Vector& point) const;

  /// The terms at whose zeros something happens: the gaps of relations and their derivatives,
  /// divisors, and the arguments of roots, logarithms and branches.
  const Tape& watched() const { return watched_; }

 private:
  /// a·x + b ⋈ 0, for one real x and functions a and b of earlier ones.
  struct LinearRelation {
    std::size_t variable;
    Statement::Kind kind;
    bool is_hypothesis;
    Tape gap;
  };

  void add_linear_relations(const Statement& statement, bool is_hypothesis);

  Vector reals_;
  std::vector<Statement> statements_;
  Tape sides_;
  std::vector<StepPair> comparisons_;
  Tape watched_;
  std::vector<LinearRelation> linear_;
};

/// Whether the numbers in it make it false, whatever its variables are.
bool is_never_met(const Statement& hypothesis);

/// The hypotheses and then the conclusion. Throws Discarded at a hypothesis that the integers
/// alone make false, before the formulas after it are unrolled.
std::vector<Statement> statements_of(const Conjecture& conjecture, const Vector& values);

}  // namespace sgdcheck
