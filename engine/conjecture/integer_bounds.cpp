#include <sgdcheck/engine/conjecture/integer_bounds.hpp>

#include <algorithm>

#include <sgdcheck/engine/evidence/judge.hpp>
#include <sgdcheck/engine/numbers/derivatives.hpp>

namespace sgdcheck {
namespace {

using Kind = Statement::Kind;

/// ⟨slopes, n⟩ + offset ≤ 0, or < 0.
struct Constraint {
  Vector slopes;
  Real offset;
  bool is_strict;
};

Real floor_of(const Real& x) { return convergents(x, 1).at(0); }

void add_constraints(const Statement& relation, const Vector& variables, std::size_t reals,
                     std::vector<Constraint>& constraints) {
  const Real gap = relation.left - relation.right;
  const Tape tape(variables, {gap});
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (total_degree(tape, {i}, 2) > (i < reals ? 0U : 1U)) {
      return;
    }
  }
  const Vector slopes = slice(gradient(gap, variables), reals, variables.size() - reals);
  const Real offset = tape(Vector(variables.size())).front();
  if (relation.kind == Kind::not_equal ||
      !std::ranges::all_of(joined(slopes, {offset}), &Real::is_exact)) {
    return;
  }
  constraints.push_back({slopes, offset, relation.kind == Kind::less});
  if (relation.kind == Kind::equal) {
    constraints.push_back({-1 * slopes, -offset, false});
  }
}

/// Bounds integer i by the constraint, with every other at its most favourable end.
void tighten(const Constraint& constraint, std::size_t i, std::vector<Range>& ranges) {
  Real rest = constraint.offset;
  for (std::size_t j = 0; j < ranges.size(); ++j) {
    if (const Real& slope = constraint.slopes[j]; j != i && !slope.is(0)) {
      const std::optional<Real>& end = holds(slope > 0) ? ranges[j].low : ranges[j].high;
      if (!end) {
        return;
      }
      rest += slope * *end;
    }
  }
  const Real limit = -rest / abs(constraint.slopes[i]);
  const Real most = constraint.is_strict ? -floor_of(-limit) - 1 : floor_of(limit);
  Range& range = ranges[i];
  if (holds(constraint.slopes[i] > 0)) {
    range.high = min(most, range.high.value_or(most));
    range.includes_high = true;
  } else {
    range.low = max(-most, range.low.value_or(-most));
    range.includes_low = true;
  }
}

}  // namespace

std::vector<Range> integer_bounds(const Conjecture& conjecture) {
  std::vector<Range> ranges(conjecture.integers.size(), {.is_whole = true});
  const Vector x = variables("x", conjecture.reals.size() + ranges.size());
  std::vector<Constraint> constraints;
  for (const Conjecture::Formula& formula : conjecture.given) {
    Statement hypothesis;
    try {
      hypothesis = formula(x);
    } catch (const std::exception&) {
      continue;  // It sums or recurses over an integer, so it is no plain bound.
    }
    for (const Statement* relation : conjuncts_of(hypothesis)) {
      add_constraints(*relation, x, conjecture.reals.size(), constraints);
    }
  }
  for (std::size_t pass = 0; pass < ranges.size(); ++pass) {
    for (const Constraint& constraint : constraints) {
      for (std::size_t i = 0; i < ranges.size(); ++i) {
        if (!constraint.slopes[i].is(0)) {
          tighten(constraint, i, ranges);
        }
      }
    }
  }
  return ranges;
}

}  // namespace sgdcheck
