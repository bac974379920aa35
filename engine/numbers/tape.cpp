#include <sgdcheck/engine/numbers/tape.hpp>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <unordered_map>
#include <utility>

namespace sgdcheck {
namespace {

class Recorder {
 public:
  Recorder(std::vector<Tape::Step>& steps, const Vector& inputs) : steps_(steps) {
    for (const Real& input : inputs) {
      terms_.emplace(input.term(), push({Op::variable}));
    }
  }

  // With a stack of its own: a long recursion is a deep term.
  std::size_t record(const Real& root) {
    std::vector<const Real*> pending{&root};
    while (!pending.empty()) {
      const Real& top = *pending.back();
      if (is_ready(top)) {
        pending.pop_back();
        continue;
      }
      const std::size_t before = pending.size();
      const Vector& operands = top.term()->operands;
      for (auto operand = operands.rbegin(); operand != operands.rend(); ++operand) {
        if (!is_ready(*operand)) {
          pending.push_back(&*operand);
        }
      }
      if (pending.size() == before) {
        terms_.emplace(top.term(), record_node(top));
      }
    }
    return index(root);
  }

 private:
  bool is_ready(const Real& a) const { return !a.is_symbolic() || terms_.contains(a.term()); }

  std::size_t push(Tape::Step step) {
    steps_.push_back(std::move(step));
    return steps_.size() - 1;
  }

  std::size_t index(const Real& a) {
    if (a.is_symbolic()) {
      return terms_.at(a.term());
    }
    // Only rationals are merged: equal doubles may differ in their errors.
    if (!a.is_exact()) {
      return push({Op::constant, {}, a});
    }
    std::vector<std::size_t>& nearby = rationals_[a.to_double()];
    for (const std::size_t step : nearby) {
      if (compare(steps_[step].constant, a) == Order::equal) {
        return step;
      }
    }
    return nearby.emplace_back(push({Op::constant, {}, a}));
  }

  std::size_t record_node(const Real& node) {
    const Term& term = *node.term();
    if (term.op == Op::variable) {
      return push({Op::constant, {}, node});
    }
    if (term.op == Op::constant) {
      return index(term.operands[0]);
    }
    Tape::Step step{term.op};
    for (std::size_t i = 0; i < term.operands.size(); ++i) {
      step.operands.at(i) = index(term.operands[i]);
    }
    const auto [known, is_new] = operations_.try_emplace({step.op, step.operands}, steps_.size());
    return is_new ? push(step) : known->second;
  }

  std::vector<Tape::Step>& steps_;
  std::unordered_map<const Term*, std::size_t> terms_;
  std::unordered_map<double, std::vector<std::size_t>> rationals_;
  std::map<std::pair<Op, std::array<std::size_t, 4>>, std::size_t> operations_;
};

}  // namespace

Tape::Tape(const Vector& inputs, const Vector& outputs) : input_count_(inputs.size()) {
  Recorder recorder(steps_, inputs);
  for (const Real& output : outputs) {
    outputs_.push_back(recorder.record(output));
  }
}

Vector Tape::values(const Vector& inputs) const {
  if (inputs.size() != input_count_) {
    throw std::invalid_argument("expected " + std::to_string(input_count_) + " values, not " +
                                std::to_string(inputs.size()));
  }
  Vector values = inputs;
  values.reserve(steps_.size());
  for (std::size_t i = input_count_; i < steps_.size(); ++i) {
    values.push_back(value_of(i, values));
  }
  return values;
}

Real Tape::value_of(std::size_t step, const Vector& earlier) const {
  const auto& [op, at, constant] = steps_[step];
  switch (arity(op)) {
    case 0:
      return constant;
    case 1:
      return sgdcheck::apply(op, std::span(&earlier[at[0]], 1));
    case 2:
      return sgdcheck::apply(op, std::array{earlier[at[0]], earlier[at[1]]});
    default:
      return branch(op, earlier[at[0]], earlier[at[1]], earlier[at[2]], earlier[at[3]]);
  }
}

Vector Tape::operator()(const Vector& inputs) const {
  const Vector all = values(inputs);
  Vector result;
  result.reserve(outputs_.size());
  for (const std::size_t output : outputs_) {
    result.push_back(all[output]);
  }
  return result;
}

Vector variables(const std::string& name, std::size_t count) {
  Vector result;
  for (std::size_t i = 1; i <= count; ++i) {
    result.push_back(Real::variable(name + std::to_string(i)));
  }
  return result;
}

Vector variables_named(const std::vector<std::string>& names) {
  Vector result(names.size());
  std::ranges::transform(names, result.begin(), Real::variable);
  return result;
}

}  // namespace sgdcheck
