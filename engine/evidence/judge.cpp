#include <sgdcheck/engine/evidence/judge.hpp>

#include <cmath>
#include <iterator>
#include <stdexcept>

namespace sgdcheck {
namespace {

using Kind = Statement::Kind;

Judgement decided(bool truth, bool firm = true) { return {truth ? Truth::yes : Truth::no, firm}; }

Judgement negated(Judgement judgement) {
  return judgement.truth > Truth::no ? judgement
                                     : decided(judgement.truth == Truth::no, judgement.firm);
}

Judgement judge_order(Kind kind, Order order) {
  if (order == Order::undefined || order == Order::unresolved) {
    return {order == Order::undefined ? Truth::undefined : Truth::unresolved};
  }
  const bool same = order == Order::equal || order == Order::tied;
  const bool firm = order != Order::tied;
  switch (kind) {
    case Kind::less:
      return decided(order == Order::less, firm);
    case Kind::less_equal:
      return decided(order != Order::greater, firm);
    default:
      return decided(same == (kind == Kind::equal), firm);
  }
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

Judgement judge_measured(const Statement& relation, const Estimate& estimate,
                         const Standard& standard) {
  if (standard.level <= 0) {
    throw std::logic_error("only a statistical claim may use an estimate");
  }
  const Interval found = confidence_interval(estimate, standard.level);
  const Interval band = relation.left_estimate ? band_of(relation, standard)
                                               : Interval{relation.left.to_double(), HUGE_VAL};
  if (std::isnan(found.low) || std::isnan(band.low) || std::isnan(band.high)) {
    return {Truth::undefined};
  }
  if (found.high < band.low || band.high < found.low) {
    return {Truth::no};
  }
  return {band.low <= found.low && found.high <= band.high ? Truth::yes : Truth::unresolved};
}

Judgement judge_relation(const Statement& relation, const Standard& standard) {
  if (const std::optional<Estimate>& estimate = estimate_of(relation)) {
    return judge_measured(relation, *estimate, standard);
  }
  if (relation.kind != Kind::near) {
    return judge_order(relation.kind,
                       relation.is_root ? Order::equal : compare(relation.left, relation.right));
  }
  // Error bounds of long recursions are far too wide, and a result that rounding has spoilt does
  // not land near its target. So the values decide; a miss is run again in high precision.
  const Interval band = band_of(relation, standard);
  const double value = relation.left.to_double();
  if (!std::isfinite(band.high - band.low) || std::isnan(value)) {
    return {Truth::undefined};
  }
  if (std::isinf(value) && compare(relation.left, relation.right) == Order::unresolved) {
    return {Truth::unresolved};
  }
  return decided(band.low <= value && value <= band.high);
}

/// A conjunction in Kleene's logic, which stops at the first part that settles it.
template <class JudgePart>
Judgement conjunction(std::size_t count, JudgePart judge_part) {
  Judgement result;
  std::optional<Judgement> weak_failure;
  for (std::size_t i = 0; i < count; ++i) {
    const Judgement part = judge_part(i);
    if (part.truth == Truth::undefined) {
      return weak_failure.value_or(result.truth == Truth::yes ? part : result);
    }
    if (part.truth == Truth::no && part.firm) {
      return part;
    }
    if (part.truth == Truth::no) {
      weak_failure = part;
    } else if (part.truth == Truth::unresolved) {
      result.truth = Truth::unresolved;
    }
    result.firm = result.firm && part.firm;
  }
  return weak_failure.value_or(result);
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
    const Judgement premise = outer.reached ? judge(statement.parts[0], standard) : decided(false);
    if (premise.truth <= Truth::no) {
      outer.reached = premise.truth == Truth::yes;
      collect_parts(statement.parts[1], standard, outer, parts);
      return;
    }
  }
  parts.push_back(outer);
}

}  // namespace

Judgement judge(const Statement& statement, const Standard& standard) {
  if (statement.is_relation()) {
    return judge_relation(statement, standard);
  }
  const auto part = [&](std::size_t i) { return judge(statement.parts[i], standard); };
  const std::size_t count = statement.parts.size();
  switch (statement.kind) {
    case Kind::all:
      return conjunction(count, part);
    case Kind::any:
      return negated(conjunction(count, [&](std::size_t i) { return negated(part(i)); }));
    case Kind::negation:
      return negated(part(0));
    case Kind::implication:
      return negated(
          conjunction(2, [&](std::size_t i) { return i == 0 ? part(0) : negated(part(1)); }));
    default: {
      const Judgement a = part(0);
      const Judgement b = part(1);
      if (a.truth > Truth::no || b.truth > Truth::no) {
        return {std::max(a.truth, b.truth)};
      }
      return decided(a.truth == b.truth, a.firm && b.firm);
    }
  }
}

bool holds(const Statement& condition) {
  const Truth truth = judge(condition).truth;
  if (truth > Truth::no) {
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
