// The part of the evaluator that gives statements.
#include <sgdcheck/engine/language/evaluator.hpp>

namespace sgdcheck::language {
namespace {

using Kind = Node::Kind;
using Logic = Statement::Kind;

// A copy of a statement is a copy of all its parts.
constexpr std::size_t steps_per_copied_part = 2;

Proposition evident() { return {fact(true), true, true}; }

}  // namespace

Proposition Evaluator::condition(const Node& node) {
  step(node);
  if (node.kind == Kind::relation) {
    return relation(node);
  }
  if (node.kind > Kind::relation) {
    return connective(node);
  }
  if (node.name == "if") {
    return conditional(node);
  }
  return copy(call(node, known_conditions_, &Evaluator::condition));
}

Proposition Evaluator::copy(const Proposition& proposition) {
  calculator_.spend(steps_per_copied_part * proposition.size);
  return proposition;
}

Proposition Evaluator::relation(const Node& node) {
  std::vector<Proposition> links;
  Value left = number(node.parts[0]);
  for (const Node& part : std::span(node.parts).subspan(1)) {
    const Value right = number(part);
    links.push_back(calculator_.relate(left, part.joint, right));
    left = right;
  }
  return calculator_.connect(Logic::all, std::move(links));
}

Proposition Evaluator::connective(const Node& node) {
  std::vector<Proposition> parts;
  const bool guards = node.kind >= Kind::all && node.kind <= Kind::implication;
  for (const Node& part : node.parts) {
    parts.push_back(condition(part));
    if (guards && parts.back().truth == (node.kind == Kind::any)) {
      break;
    }
  }
  mark(node);
  return join(node.kind, std::move(parts));
}

Proposition Evaluator::join(Kind kind, std::vector<Proposition> parts) {
  switch (kind) {
    case Kind::negation:
      return calculator_.connect(Logic::negation, std::move(parts));
    case Kind::implication:
      parts.resize(2, evident());
      return calculator_.connect(Logic::implication, std::move(parts));
    case Kind::equivalence: {
      std::vector<Proposition> links;
      for (std::size_t i = 1; i < parts.size(); ++i) {
        links.push_back(
            calculator_.connect(Logic::equivalence, {copy(parts[i - 1]), copy(parts[i])}));
      }
      return calculator_.connect(Logic::all, std::move(links));
    }
    default:
      return calculator_.connect(kind == Kind::all ? Logic::all : Logic::any, std::move(parts));
  }
}

// if(c, p, q) is (c and p) or (not c and q), which reaches each branch only where it applies.
Proposition Evaluator::conditional(const Node& node) {
  const Proposition test = condition(node.parts[0]);
  if (test.truth && test.is_defined) {
    return condition(node.parts[*test.truth ? 1 : 2]);
  }
  std::vector<Proposition> branches;
  for (const bool is_met : {true, false}) {
    if (test.truth != !is_met) {
      std::vector<Proposition> parts;
      parts.push_back(is_met ? copy(test) : join(Kind::negation, {copy(test)}));
      parts.push_back(condition(node.parts[is_met ? 1 : 2]));
      branches.push_back(join(Kind::all, std::move(parts)));
    }
  }
  return join(Kind::any, std::move(branches));
}

}  // namespace sgdcheck::language
