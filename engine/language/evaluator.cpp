#include <sgdcheck/engine/language/evaluator.hpp>

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <sgdcheck/engine/conjecture/conjecture.hpp>
#include <sgdcheck/engine/language/limits.hpp>

namespace sgdcheck::language {
namespace {

using Kind = Node::Kind;

bool is_rounded(const Real& a) { return !a.is_exact() && !a.is_symbolic(); }

std::uintptr_t stack_position() {
  return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
}

}  // namespace

Evaluator::Evaluator(const Names& names, const std::vector<std::string>& variables,
                     const Vector& values)
    : names_(names), calculator_(std::ranges::none_of(values, is_rounded)) {
  for (std::size_t i = 0; i < variables.size(); ++i) {
    variables_.emplace(variables[i], calculator_.value(values.at(i), true));
  }
}

template <class Evaluate>
auto Evaluator::start(const Syntax& formula, Evaluate evaluate) {
  stack_base_ = stack_position();
  frames_.push_back({&formula.source});
  try {
    return evaluate();
  } catch (const PastLimit& limit) {
    if (largest_read_ >= 0) {
      throw TooLong(limit.cause);
    }
    fail(limit.cause);
  }
}

Real Evaluator::number(const Syntax& formula) {
  return start(formula, [&] { return number(formula.root).real; });
}

Statement Evaluator::condition(const Syntax& formula) {
  return start(formula, [&] { return condition(formula.root).statement; });
}

void Evaluator::fail(const std::string& cause, const std::string& mend) const {
  throw FormulaError(*place_.first, place_.second, cause, mend);
}

void Evaluator::step(const Node& node) {
  mark(node);
  calculator_.spend(1);
  if (stack_base_ > stack_position() + limits::stack_bytes) {
    refuse_recursion();
  }
}

Value Evaluator::number(const Node& node) {
  step(node);
  if (node.kind == Kind::number) {
    return calculator_.value(node.number);
  }
  if (const Value* value = node.kind == Kind::name ? find_value(node.name) : nullptr) {
    return *value;
  }
  if (node.name == "if") {
    return choice(node);
  }
  if (node.name == "sum") {
    return sum(node);
  }
  if (names_.defined.contains(node.name)) {
    return call(node, known_numbers_, &Evaluator::number);
  }
  return arithmetic(node, numbers(node));
}

std::vector<Value> Evaluator::numbers(const Node& node) {
  std::vector<Value> values;
  values.reserve(node.parts.size());
  for (const Node& part : node.parts) {
    values.push_back(number(part));
  }
  mark(node);
  return values;
}

const Value* Evaluator::find_value(const std::string& name) {
  const auto& locals = frames_.back().locals;
  for (auto local = locals.rbegin(); local != locals.rend(); ++local) {
    if (*local->first == name) {
      return &local->second;
    }
  }
  const auto variable = variables_.find(name);
  if (variable == variables_.end()) {
    return nullptr;
  }
  if (const std::optional<Real>& known = variable->second.number) {
    largest_read_ = std::max(largest_read_, std::abs(known->to_double()));
  }
  return &variable->second;
}

Value Evaluator::arithmetic(const Node& node, std::vector<Value> parts) {
  if (node.name == "pi") {
    return calculator_.apply(
        Op::multiply, {calculator_.value(4), calculator_.apply(Op::atan, {calculator_.value(1)})});
  }
  if (node.kind == Kind::negate || node.kind == Kind::power) {
    return calculator_.apply(node.kind == Kind::negate ? Op::negate : Op::power, parts);
  }
  if (node.kind <= Kind::call) {
    if (!functions.contains(node.name)) {
      return calculator_.run(names_.supplied.at(node.name).tape, std::move(parts));
    }
    const Op op = functions.at(node.name);
    return arity(op) == 1 ? calculator_.apply(op, parts) : calculator_.fold(op, parts);
  }
  // From left to right within short stretches, which are then joined pairwise.
  const auto [op, inverse] = node.kind == Kind::sum ? std::pair(Op::add, Op::subtract)
                                                    : std::pair(Op::multiply, Op::divide);
  std::vector<Value> stretches{parts[0]};
  for (std::size_t i = 1; i < parts.size(); ++i) {
    if (i % 32 == 0) {
      stretches.push_back(calculator_.value(op == Op::add ? 0 : 1));
    }
    const std::string& joint = node.parts[i].joint;
    stretches.back() = calculator_.apply(joint == "-" || joint == "/" ? inverse : op,
                                         {stretches.back(), parts[i]});
  }
  return calculator_.fold(op, stretches);
}

Value Evaluator::choice(const Node& node) {
  const Proposition test = condition(node.parts[0]);
  if (test.truth && test.is_defined) {
    return number(node.parts[*test.truth ? 1 : 2]);
  }
  const Value then = test.truth == false ? calculator_.value(0) : number(node.parts[1]);
  const Value otherwise = test.truth == true ? calculator_.value(0) : number(node.parts[2]);
  mark(node);
  return calculator_.select(test, then, otherwise);
}

Value Evaluator::sum(const Node& node) {
  const auto bound = [&](const Node& part) {
    Value value = number(part);
    if (!value.is_integer()) {
      mark(part);
      fail("the bounds of a sum must be integers",
           value.number ? "" : "Declare the variables in them as integers");
    }
    return value;
  };
  const Value from = bound(node.parts[1]);
  const Value to = bound(node.parts[2]);
  mark(node);
  const double span = calculator_.apply(Op::subtract, {to, from}).real.to_double();
  const auto count = static_cast<std::size_t>(std::clamp<double>(span + 1, 0, limits::steps));
  calculator_.spend(count);
  std::vector<Value> terms;
  for (std::size_t i = 0; i < count; ++i) {
    frames_.back().locals.emplace_back(
        &node.parts[0].name, calculator_.apply(Op::add, {from, calculator_.value(i, to.varies)}));
    terms.push_back(number(node.parts[3]));
    frames_.back().locals.pop_back();
  }
  mark(node);
  return terms.empty() ? calculator_.value(0) : calculator_.fold(Op::add, terms);
}

}  // namespace sgdcheck::language
