#include <sgdcheck/engine/conjecture/linearity.hpp>

#include <algorithm>

namespace sgdcheck {

int degree_in(const Tape& tape, std::size_t input) {
  std::vector<int> degrees;
  for (const Tape::Step& step : tape.steps()) {
    const auto of = [&](int i) { return i < arity(step.op) ? degrees[step.operands.at(i)] : 0; };
    const int greatest = std::max({of(0), of(1), of(2), of(3)});
    int degree = 2 * greatest;
    if (step.op == Op::variable) {
      degree = degrees.size() == input ? 1 : 0;
    } else if (step.op == Op::add || step.op == Op::subtract || step.op == Op::negate) {
      degree = greatest;
    } else if (step.op == Op::multiply || step.op == Op::divide) {
      degree = of(0) + (step.op == Op::divide ? 2 : 1) * of(1);
    }
    degrees.push_back(std::min(degree, 2));
  }
  return degrees[tape.outputs().front()];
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
