#include <sgdcheck/engine/conjecture/instance.hpp>

#include <algorithm>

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

/// The operands at whose zeros an operation is undefined, turns or vanishes.
Vector inner_terms(const Tape& tape, const Vector& reals) {
  const Vector values = tape.values(reals);
  Vector terms;
  for (const Tape::Step& step : tape.steps()) {
    if (const std::optional<StepPair> pair = compared_by(step)) {
      terms.push_back(values[pair->first] - (pair->second ? values[*pair->second] : 0));
    }
  }
  std::erase_if(terms, [](const Real& term) { return !term.is_symbolic(); });
  terms.resize(std::min(terms.size(), most_inner_terms));
  return terms;
}

Vector watched_terms(const Tape& sides, const Vector& reals) {
  Vector terms = inner_terms(sides, reals);
  const Vector values = sides(reals);
  for (std::size_t i = 0; i < values.size(); i += 2) {
    terms.push_back(values[i] - values[i + 1]);
    if (i + 2 * most_analysed_relations >= values.size()) {
      terms = joined(std::move(terms), gradient(values[i] - values[i + 1], reals));
    }
  }
  return terms;
}

/// What the statements compare: the equalities among the hypotheses, which a case needs most, then
/// the other relations, then what operations compare.
std::vector<StepPair> comparisons_of(const std::vector<Statement>& statements, const Tape& sides) {
  std::vector<StepPair> pairs;
  std::vector<StepPair> others;
  auto side = sides.outputs().begin();
  for (const Statement& statement : statements) {
    for (const Statement* relation : relations_of(statement)) {
      const bool is_needed = relation->kind == Kind::equal && &statement != &statements.back();
      (is_needed ? pairs : others).push_back({side[0], side[1]});
      side += 2;
    }
  }
  pairs.insert(pairs.end(), others.begin(), others.end());
  for (const Tape::Step& step : sides.steps()) {
    if (const std::optional<StepPair> pair = compared_by(step)) {
      pairs.push_back(*pair);
    }
  }
  return pairs;
}

void fill_in(Statement& statement, const std::function<Real()>& next_side) {
  if (statement.is_relation()) {
    statement.left = next_side();
    statement.right = next_side();
  }
  for (Statement& part : statement.parts) {
    fill_in(part, next_side);
  }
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
      comparisons_(comparisons_of(statements_, sides_)),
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
    if (!is_apart(sign)) {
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
  const Vector values = values_with_ties_solved(sides_, point, comparisons_);
  std::vector<Statement> statements = statements_;
  auto side = sides_.outputs().begin();
  for (Statement& statement : statements) {
    fill_in(statement, [&] { return values[*side++]; });
  }
  return statements;
}

}  // namespace sgdcheck
