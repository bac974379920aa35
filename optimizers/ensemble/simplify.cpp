#include <sgdcheck/optimizers/ensemble/simplify.hpp>

#include <algorithm>
#include <stdexcept>

#include <sgdcheck/optimizers/ensemble/algebra.hpp>

namespace sgdcheck::ensemble {
namespace {

/// The ways in which the value of a step is used.
struct Uses {
  std::size_t all = 0;
  std::size_t as_left_summand = 0;
  std::size_t as_denominator = 0;
};

std::vector<Uses> count_uses(const Tape& tape) {
  std::vector<Uses> uses(tape.steps().size());
  for (const auto& [op, operands, constant] : tape.steps()) {
    for (int i = 0; i < arity(op); ++i) {
      ++uses[operands[i]].all;
    }
    if (is_sum(op)) {
      ++uses[operands[0]].as_left_summand;
    } else if (op == Op::divide) {
      ++uses[operands[1]].as_denominator;
    }
  }
  for (const std::size_t output : tape.outputs()) {
    ++uses[output].all;
  }
  return uses;
}

class Simplifier {
 public:
  Simplifier(const Tape& tape, const std::vector<NodeId>& inputs, Graph& graph)
      : steps_(tape.steps()), uses_(count_uses(tape)), graph_(&graph), algebra_(graph) {
    for (const NodeId input : inputs) {
      values_.push_back(algebra_.scaled(input));
    }
    for (std::size_t i = inputs.size(); i < steps_.size(); ++i) {
      values_.push_back(is_partial_sum(i) ? Scaled{} : evaluate(steps_[i]));
    }
  }

  NodeId node(std::size_t step) { return algebra_.node(values_[step]); }

 private:
  /// Whether the step only serves as the front of a longer sum, as a + b does in a + b + c.
  bool is_partial_sum(std::size_t i) const {
    return is_sum(steps_[i].op) && uses_[i].all == 1 && uses_[i].as_left_summand == 1;
  }

  std::vector<Scaled> summands(const Tape::Step& last) const {
    std::vector<Scaled> terms;
    for (const Tape::Step* step = &last;; step = &steps_[step->operands[0]]) {
      const Scaled& right = values_[step->operands[1]];
      terms.push_back(step->op == Op::add ? right : -right);
      if (!is_partial_sum(step->operands[0])) {
        terms.push_back(values_[step->operands[0]]);
        break;
      }
    }
    std::reverse(terms.begin(), terms.end());
    return terms;
  }

  Scaled evaluate(const Tape::Step& step) {
    const auto operand = [&](int i) { return values_[step.operands[i]]; };
    switch (step.op) {
      case Op::constant:
        if (step.constant.is_symbolic()) {
          throw std::invalid_argument(
              "a process may depend on its state, n and its draws only, "
              "but this one depends on " +
              to_string(step.constant));
        }
        return {step.constant.to_double()};
      case Op::negate:
        return -operand(0);
      case Op::add:
      case Op::subtract:
        return algebra_.sum(summands(step));
      case Op::multiply:
        return algebra_.product(operand(0), operand(1));
      case Op::divide:
        return uses_[step.operands[1]].as_denominator > 1
                   ? algebra_.product(operand(0), algebra_.reciprocal(operand(1)))
                   : algebra_.quotient(operand(0), operand(1));
      case Op::power:
        return algebra_.power(operand(0), operand(1));
      default:
        std::array<NodeId, 4> operands{};
        for (int i = 0; i < arity(step.op); ++i) {
          operands[i] = algebra_.node(operand(i));
        }
        return algebra_.scaled(graph_->operation(step.op, operands));
    }
  }

  std::span<const Tape::Step> steps_;
  std::vector<Uses> uses_;
  Graph* graph_;
  Algebra algebra_;
  std::vector<Scaled> values_;
};

}  // namespace

std::vector<NodeId> simplify(const Tape& tape, const std::vector<NodeId>& inputs, Graph& graph) {
  Simplifier simplifier(tape, inputs, graph);
  std::vector<NodeId> outputs;
  for (const std::size_t output : tape.outputs()) {
    outputs.push_back(simplifier.node(output));
  }
  return outputs;
}

}  // namespace sgdcheck::ensemble
