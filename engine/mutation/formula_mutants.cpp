#include <sgdcheck/engine/mutation/formula_mutants.hpp>

#include <algorithm>
#include <map>
#include <set>

#include <sgdcheck/engine/evidence/choice.hpp>
#include <sgdcheck/engine/evidence/solver.hpp>
#include <sgdcheck/engine/numbers/tape.hpp>

namespace sgdcheck {
namespace {

struct Variant {
  std::string change;
  Real term;
};

std::string quoted(const Real& term) {
  constexpr std::size_t longest = 44;
  const std::string text = to_string(term);
  return "[" + (text.size() <= longest ? text : text.substr(0, longest - 3) + "...") + "]";
}

class Mutator {
 public:
  Mutator(const Vector& variables, const Real& term)
      : tape_(variables, {term}), values_(tape_.values(variables)) {}

  std::vector<Variant> variants() const {
    const Real& whole = values_[tape_.outputs().front()];
    std::vector<Variant> result{{"10% more", ratio(11, 10) * whole}, {"negated", -whole}};
    for (std::size_t node = 0; node < values_.size(); ++node) {
      const Tape::Step& step = tape_.steps()[node];
      for (int i = 0; i < arity(step.op); ++i) {
        add_operand_variants(node, i, result);
      }
      if (step.op == Op::min || step.op == Op::max) {
        const Op other = step.op == Op::min ? Op::max : Op::min;
        result.push_back({"min and max exchanged in " + quoted(values_[node]),
                          rebuilt(node, sgdcheck::apply(other, operands(node, values_)))});
      }
    }
    return result;
  }

 private:
  Vector operands(std::size_t node, const Vector& values) const {
    const Tape::Step& step = tape_.steps()[node];
    Vector result(arity(step.op));
    for (std::size_t i = 0; i < result.size(); ++i) {
      result[i] = values[step.operands.at(i)];
    }
    return result;
  }

  /// The formula with one node replaced.
  Real rebuilt(std::size_t node, const Real& replacement) const {
    Vector values = values_;
    values[node] = replacement;
    for (std::size_t later = node + 1; later < values.size(); ++later) {
      if (const Op op = tape_.steps()[later].op; arity(op) > 0) {
        values[later] = sgdcheck::apply(op, operands(later, values));
      }
    }
    return values[tape_.outputs().front()];
  }

  // A term without a number in front has the coefficient 1.
  void add_operand_variants(std::size_t node, int i, std::vector<Variant>& result) const {
    const Op op = tape_.steps()[node].op;
    const Op inner = tape_.steps()[tape_.steps()[node].operands.at(i)].op;
    const Real operand = operands(node, values_)[i];
    const auto add = [&](const std::string& change, const Real& replacement) {
      Vector changed = operands(node, values_);
      changed[i] = replacement;
      result.push_back({quoted(operand) + " " + change + " in " + quoted(values_[node]),
                        rebuilt(node, sgdcheck::apply(op, changed))});
    };
    const bool is_term = is_sum(op) && !is_sum(inner);
    if (is_term || inner == Op::constant || op == Op::min || op == Op::max) {
      add("10% more", ratio(11, 10) * operand);
    }
    if (is_term) {
      add("negated", -operand);
      add("dropped", 0);
    }
  }

  Tape tape_;
  Vector values_;
};

/// Its values at fixed points of many sizes, which tell different functions apart.
std::vector<std::string> fingerprint(const Tape& function, std::size_t arity) {
  Chooser chooser(0, "fingerprint");
  std::vector<std::string> values;
  for (int i = 0; i < 60; ++i) {
    Vector point(arity);
    for (Real& coordinate : point) {
      const Real size = chooser.fresh(true).size;
      coordinate = i % 2 == 0 ? size : size / (1 + size);
    }
    values.push_back(to_string(function(point).front().in(Arithmetic::precise)));
  }
  return values;
}

bool is_proved_equal(const Vector& variables, const Real& a, const Real& b) {
  const Query differ{variables, {}, a == b, Query::Sought::false_goal};
  return Solver().solve(differ).status == Answer::Status::none;
}

}  // namespace

std::vector<Mutant> formula_mutants(const RealFormula& formula) {
  const Vector x = variables_named(formula.parameters);
  const Real original = formula.evaluate(x);
  std::vector<Variant> variants = Mutator(x, original).variants();
  const std::size_t mu = std::ranges::find(formula.parameters, "mu") - formula.parameters.begin();
  const std::size_t L = std::ranges::find(formula.parameters, "L") - formula.parameters.begin();
  if (mu < x.size() && L < x.size()) {
    Vector exchanged = x;
    std::swap(exchanged[mu], exchanged[L]);
    variants.push_back({"mu and L exchanged", formula.evaluate(exchanged)});
  }

  const std::vector<std::string> unchanged = fingerprint(Tape(x, {original}), x.size());
  std::set<std::vector<std::string>> seen;
  std::map<std::string, int> uses_of_name;
  std::vector<Mutant> mutants;
  for (const auto& [change, term] : variants) {
    const Tape function(x, {term});
    const std::vector<std::string> values = fingerprint(function, x.size());
    const bool is_nowhere_defined = std::ranges::count(values, "undefined") == std::ssize(values);
    if (is_nowhere_defined || (values != unchanged && !seen.insert(values).second)) {
      continue;
    }
    const int repeat = ++uses_of_name[change];
    Mutant mutant = Mutant::of<RealFormula>(
        formula.name, repeat == 1 ? change : change + " #" + std::to_string(repeat),
        [function](RealFormula piece) {
          piece.evaluate = [function](const Vector& at) { return function(at).front(); };
          return piece;
        });
    mutant.detail = to_string(term);
    if (values == unchanged && is_proved_equal(x, original, term)) {
      mutant.excuse = "equivalent: the solver proved it equal to the formula";
    }
    mutants.push_back(std::move(mutant));
  }
  return mutants;
}

}  // namespace sgdcheck
