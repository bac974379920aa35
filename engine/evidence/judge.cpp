#include <sgdcheck/engine/evidence/judge.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <stdexcept>

namespace sgdcheck {
namespace {

using Kind = Statement::Kind;

Truth decided(bool truth) { return truth ? Truth::yes : Truth::no; }
Truth negated(Truth truth) { return is_decided(truth) ? decided(truth == Truth::no) : truth; }

Truth judge_order(Kind kind, Order order) {
  switch (order) {
    case Order::less:
      return decided(kind != Kind::equal);
    case Order::equal:
      return decided(kind == Kind::equal || kind == Kind::less_equal);
    case Order::greater:
      return decided(kind == Kind::not_equal);
    case Order::tied:
      return Truth::open;
    case Order::unresolved:
      return Truth::unresolved;
    case Order::undefined:
      break;
  }
  return Truth::undefined;
}

/// The values of the left side for which a `near` or `<=` relation holds.
Interval band_of(const Statement& relation, const Standard& standard) {
  const double right = relation.right.to_double();
  if (relation.kind != Kind::near) {
    return {-HUGE_VAL, right};
  }
  if (standard.resolution <= 0) {
    throw std::logic_error("a claim that uses `near` must state its resolution");
  }
  const double width = standard.resolution * relation.scale.to_double();
  return {right - width, right + width};
}

Truth judge_measured(const Statement& relation, const Estimate& estimate,
                     const Standard& standard) {
  if (standard.level <= 0) {
    throw std::logic_error("only a statistical claim may use an estimate");
  }
  const Interval found = confidence_interval(estimate, standard.level);
  const Interval band = relation.left_estimate ? band_of(relation, standard)
                                               : Interval{relation.left.to_double(), HUGE_VAL};
  if (std::isnan(found.low) || std::isnan(band.low) || std::isnan(band.high)) {
    return Truth::undefined;
  }
  if (found.high < band.low || band.high < found.low) {
    return Truth::no;
  }
  return band.low <= found.low && found.high <= band.high ? Truth::yes : Truth::open;
}

Truth judge_near(const Statement& relation, const Standard& standard) {
  const Interval band = band_of(relation, standard);
  const Real distance = abs(relation.left - relation.right);
  if (distance.arithmetic() != Arithmetic::floating) {
    const Real resolution = recentred(Real::floating(standard.resolution));
    return judge_order(Kind::less_equal, compare(distance, resolution * relation.scale));
  }
  // The error bounds of long recursions in doubles are far too wide, and a result that rounding
  // has spoilt does not land near its target. So a hit counts, and a miss goes to intervals.
  const double value = relation.left.to_double();
  if (!std::isfinite(band.high - band.low) || !std::isfinite(value)) {
    return Truth::unresolved;
  }
  return decided(band.low <= value && value <= band.high);
}

/// A conjunction in Kleene's logic. Each part guards the later ones, so it stops at the first that
/// is false or may be undefined.
template <class JudgePart>
Truth conjunction(std::size_t count, JudgePart judge_part) {
  Truth result = Truth::yes;
  for (std::size_t i = 0; i < count; ++i) {
    const Truth part = judge_part(i);
    if (part == Truth::open) {
      result = part;
    } else if (part != Truth::yes) {
      return part == Truth::undefined && result == Truth::open ? Truth::unresolved : part;
    }
  }
  return result;
}

Truth equivalence(Truth a, Truth b) {
  for (const Truth doubt : {Truth::undefined, Truth::unresolved, Truth::open}) {
    if (a == doubt || b == doubt) {
      return doubt;
    }
  }
  return decided(a == b);
}

/// `tie` is what a tie between two sides is taken for.
Truth judged(const Statement& statement, const Standard& standard, Order tie) {
  if (const std::optional<Estimate>& estimate = estimate_of(statement)) {
    return judge_measured(statement, *estimate, standard);
  }
  const auto part = [&](std::size_t i) { return judged(statement.parts[i], standard, tie); };
  const std::size_t count = statement.parts.size();
  switch (statement.kind) {
    case Kind::less:
    case Kind::less_equal:
    case Kind::equal:
    case Kind::not_equal: {
      const Order order = compare(statement.left, statement.right);
      const bool is_supposed = order == Order::tied && tie != order &&
                               agreeing_digits(statement.left, statement.right) >= least_digits;
      return judge_order(statement.kind, is_supposed ? tie : order);
    }
    case Kind::near:
      return judge_near(statement, standard);
    case Kind::all:
      return conjunction(count, part);
    case Kind::any:
      return negated(conjunction(count, [&](std::size_t i) { return negated(part(i)); }));
    case Kind::negation:
      return negated(part(0));
    case Kind::implication:
      return negated(
          conjunction(2, [&](std::size_t i) { return i == 0 ? part(0) : negated(part(1)); }));
    case Kind::equivalence:
      break;
  }
  return equivalence(part(0), part(1));
}

void collect_parts(const Statement& statement, const Standard& standard, Part outer,
                   std::vector<Part>& parts) {
  outer.name = statement.name.empty() ? outer.name : statement.name;
  outer.statement = &statement;
  if (statement.kind == Kind::all) {
    for (const Statement& part : statement.parts) {
      collect_parts(part, standard, outer, parts);
    }
    return;
  }
  if (statement.kind == Kind::implication) {
    const Truth premise = outer.reached ? judge(statement.parts[0], standard) : Truth::no;
    if (is_decided(premise) || judge(statement, standard) == Truth::yes) {
      outer.reached = premise == Truth::yes;
      collect_parts(statement.parts[1], standard, outer, parts);
      return;
    }
  }
  parts.push_back(outer);
}

}  // namespace

Truth judge(const Statement& statement, const Standard& standard) {
  return judged(statement, standard, Order::tied);
}

Truth judge_supposing_equality(const Statement& statement, const Standard& standard) {
  return judged(statement, standard, Order::equal);
}

int digits_of_identities(const Statement& statement, const Standard& standard) {
  constexpr int every_digit = std::numeric_limits<int>::max();
  if (const Truth truth = judge(statement, standard); truth != Truth::open) {
    return truth == Truth::yes ? every_digit : 0;
  }
  if (statement.kind == Kind::equal) {
    return agreeing_digits(statement.left, statement.right);
  }
  if (statement.kind == Kind::implication) {
    return judge(statement.parts[0], standard) == Truth::yes
               ? digits_of_identities(statement.parts[1], standard)
               : 0;
  }
  if (statement.kind != Kind::all && statement.kind != Kind::any) {
    return 0;
  }
  std::vector<int> digits;
  digits.reserve(statement.parts.size());
  for (const Statement& part : statement.parts) {
    digits.push_back(digits_of_identities(part, standard));
  }
  return statement.kind == Kind::all ? std::ranges::min(digits) : std::ranges::max(digits);
}

bool holds(const Statement& condition) {
  const Truth truth = judge(condition);
  if (!is_decided(truth)) {
    throw Undecided(truth);
  }
  return truth == Truth::yes;
}

std::vector<Part> parts_of(const Statement& statement, const Standard& standard) {
  std::vector<Part> parts;
  collect_parts(statement, standard, {"", nullptr, true}, parts);
  return parts;
}

std::vector<const Statement*> relations_of(const Statement& statement) {
  if (statement.is_relation()) {
    return {&statement};
  }
  std::vector<const Statement*> relations;
  for (const Statement& part : statement.parts) {
    const std::vector<const Statement*> inner = relations_of(part);
    relations.insert(relations.end(), inner.begin(), inner.end());
  }
  return relations;
}

bool is_exact(const Statement& statement) {
  return std::ranges::all_of(relations_of(statement), [](const Statement* relation) {
    return relation->left.is_exact() && relation->right.is_exact();
  });
}

std::vector<const Statement*> conjuncts_of(const Statement& statement) {
  if (statement.is_relation()) {
    return {&statement};
  }
  std::vector<const Statement*> conjuncts;
  if (statement.kind == Statement::Kind::all) {
    for (const Statement& part : statement.parts) {
      std::ranges::copy(conjuncts_of(part), std::back_inserter(conjuncts));
    }
  }
  return conjuncts;
}

}  // namespace sgdcheck
