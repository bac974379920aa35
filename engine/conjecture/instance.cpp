#include <sgdcheck/engine/conjecture/instance.hpp>

#include <algorithm>
#include <cmath>

#include <sgdcheck/engine/evidence/drawn_case.hpp>
#include <sgdcheck/engine/evidence/judge.hpp>
#include <sgdcheck/engine/numbers/derivatives.hpp>

namespace sgdcheck {
namespace {

using Kind = Statement::Kind;

/// Beyond these, analysing a formula would cost more than it finds.
constexpr std::size_t most_analysed_relations = 24;
constexpr std::size_t most_inner_terms = 200;

Vector sides_of(const std::vector<Statement>& statements) {
  Vector sides;
  for (const Statement& statement : statements) {
    for (const Statement* relation : relations_of(statement)) {
      sides.insert(sides.end(), {relation->left, relation->right});
    }
  }
  return sides;
}

/// The operands at whose zeros an operation is undefined or, if wanted, turns or vanishes.
Vector inner_terms(const Tape& tape, const Vector& reals, bool only_divisors) {
  const Vector values = tape.values(reals);
  Vector terms;
  for (const Tape::Step& step : tape.steps()) {
    const Real& a = values[step.operands[0]];
    const Real& b = values[step.operands[1]];
    if (step.op == Op::divide || step.op == Op::log) {
      terms.push_back(step.op == Op::divide ? b : a);
    } else if (!only_divisors &&
               (step.op == Op::abs || step.op == Op::sqrt || step.op == Op::power)) {
      terms.push_back(a);
    } else if (!only_divisors && step.op >= Op::min) {
      terms.push_back(a - b);
    }
  }
  std::erase_if(terms, [](const Real& term) { return !term.is_symbolic(); });
  terms.resize(std::min(terms.size(), most_inner_terms));
  return terms;
}

Vector watched_terms(const Tape& sides, const Vector& reals) {
  Vector terms = inner_terms(sides, reals, false);
  const Vector values = sides(reals);
  for (std::size_t i = 0; i < values.size(); i += 2) {
    terms.push_back(values[i] - values[i + 1]);
    if (i + 2 * most_analysed_relations >= values.size()) {
      terms = joined(std::move(terms), gradient(values[i] - values[i + 1], reals));
    }
  }
  return terms;
}

void fill_in(Statement& statement, const Vector& sides, const Vector& nudged, bool is_hypothesis,
             std::size_t& next) {
  if (statement.is_relation()) {
    statement.left = sides[next];
    statement.right = sides[next + 1];
    // In a conclusion, a tie may hide a tiny margin by which an inequality holds.
    statement.is_root = !nudged.empty() && (is_hypothesis || statement.kind == Kind::not_equal) &&
                        compare(sides[next], sides[next + 1]) == Order::tied &&
                        compare(nudged[next], nudged[next + 1]) < Order::tied;
    next += 2;
  }
  for (Statement& part : statement.parts) {
    fill_in(part, sides, nudged, is_hypothesis, next);
  }
}

/// The point with its irrational coordinates moved a little; empty if it has none. A tie that this
/// breaks is a root, and not two terms that merely agree to many digits.
Vector nudged_from(Vector point) {
  int moved = 0;
  for (Real& x : point) {
    if (!x.is_exact()) {
      x += (x + ratio(1, 7)) * pow(10, Real(-20 - ++moved));
    }
  }
  return moved == 0 ? Vector{} : point;
}

bool is_within(const Real& x, double reach) {
  const double size = std::abs(x.to_double());
  // What cancels is left with the rounding error of its terms; what underflows, with far less.
  return x.is(0) || (1 / reach <= size && size <= reach) ||
         (compare(abs(x), 0) != Order::greater && compare(x, pow(10, Real(-400))) == Order::tied);
}

/// Sides that truly differ by less than 300 digits come from a tiny term, as in 1 + exp(−1000) > 1,
/// or from a point with many digits beside a root.
bool is_ordinary(const Tape& sides, const Vector& point) {
  constexpr std::size_t most_characters = 24;
  const auto is_plain = [](const Real& x) {
    return is_within(x, 1e6) && (!x.is_exact() || to_string(x).size() <= most_characters);
  };
  const Vector values = sides.values(point);
  const auto hides_a_tiny_term = [&](const Tape::Step& step) {
    return step.op == Op::tanh && std::abs(values[step.operands[0]].to_double()) > 30;
  };
  return std::ranges::all_of(point, is_plain) &&
         std::ranges::none_of(sides.steps(), hides_a_tiny_term) &&
         std::ranges::all_of(values, [](const Real& x) { return is_within(x, 1e30); });
}

}  // namespace

bool is_never_met(const Statement& hypothesis) {
  return hypothesis.kind == Kind::all ? std::ranges::any_of(hypothesis.parts, is_never_met)
                                      : select(hypothesis, 1, 0).is(0);
}

std::vector<Statement> statements_of(const Conjecture& conjecture, const Vector& values) {
  std::vector<Statement> statements;
  for (const Conjecture::Formula& hypothesis : conjecture.given) {
    statements.push_back(hypothesis(values));
    if (is_never_met(statements.back())) {
      throw Discarded{};
    }
  }
  statements.push_back(conjecture.holds(values));
  return statements;
}

Instance::Instance(const Conjecture& conjecture, const Vector& integers)
    : reals_(variables_named(conjecture.reals)),
      statements_(statements_of(conjecture, joined(reals_, integers))),
      sides_(reals_, sides_of(statements_)),
      divisors_(reals_, inner_terms(sides_, reals_, true)),
      watched_(reals_, watched_terms(sides_, reals_)) {
  for (const Statement& statement : statements_) {
    add_linear_relations(statement, &statement != &statements_.back());
  }
}

void Instance::add_linear_relations(const Statement& statement, bool is_hypothesis) {
  const std::vector<const Statement*> conjuncts = conjuncts_of(statement);
  std::vector<const Statement*> relations = relations_of(statement);
  relations.resize(std::min(relations.size(), most_analysed_relations));
  for (const Statement* relation : relations) {
    Tape gap(reals_, {relation->left - relation->right});
    std::size_t last = reals_.size();
    while (last > 0 && total_degree(gap, {last - 1}, 2) == 0) {
      --last;
    }
    if (last > 0 && total_degree(gap, {last - 1}, 2) == 1) {
      const bool binds = is_hypothesis && std::ranges::count(conjuncts, relation) > 0;
      linear_.push_back({last - 1, relation->kind, binds, std::move(gap)});
    }
  }
}

Range Instance::range_after(const Vector& earlier) const {
  Range range{.is_hint = true};
  const auto tighten = [](std::optional<Real>& end, bool& is_included, const Real& bound,
                          Order inwards, bool includes) {
    if (!end || compare(bound, *end) == inwards) {
      end = bound;
      is_included = includes;
    }
  };
  for (const auto& [variable, kind, is_hypothesis, gap] : linear_) {
    if (variable != earlier.size()) {
      continue;
    }
    Vector point = earlier;
    point.resize(reals_.size());
    const Real offset = gap(point).front();
    point[variable] = 1;
    const Real slope = gap(point).front() - offset;
    const Order sign = compare(slope, 0);
    if (sign != Order::less && sign != Order::greater) {
      continue;
    }
    const Real root = -offset / slope;
    if (!is_hypothesis || kind == Kind::not_equal) {
      range.landmarks.push_back(root);
      continue;
    }
    if (kind == Kind::equal || sign == Order::less) {
      tighten(range.low, range.includes_low, root, Order::greater, kind != Kind::less);
    }
    if (kind == Kind::equal || sign == Order::greater) {
      tighten(range.high, range.includes_high, root, Order::less, kind != Kind::less);
    }
  }
  range.landmarks.insert(range.landmarks.end(), {0, 1});
  return range;
}

std::vector<Statement> Instance::at(const Vector& point) const {
  const Vector sides = sides_(point);
  const Vector nudged = nudged_from(point);
  const Vector nudged_sides = nudged.empty() ? Vector{} : sides_(nudged);
  std::vector<Statement> statements = statements_;
  std::size_t next = 0;
  for (Statement& statement : statements) {
    fill_in(statement, sides, nudged_sides, &statement != &statements.back(), next);
  }
  const Judgement whole =
      judge(implies(all_of({statements.begin(), statements.end() - 1}), statements.back()));
  statements.back().is_ordinary =
      whole.truth == Truth::no && !whole.firm && is_ordinary(sides_, point);
  if (!nudged.empty() && whole.truth == Truth::unresolved) {
    const Vector divisors = divisors_(point);
    const Vector nudged_divisors = divisors_(nudged);
    for (std::size_t i = 0; i < divisors.size(); ++i) {
      if (compare(divisors[i], 0) == Order::tied && compare(nudged_divisors[i], 0) < Order::tied) {
        throw Undecided(Truth::undefined);
      }
    }
  }
  return statements;
}

}  // namespace sgdcheck
