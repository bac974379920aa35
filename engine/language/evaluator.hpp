#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <sgdcheck/engine/language/names.hpp>
#include <sgdcheck/engine/language/values.hpp>

namespace sgdcheck::language {

/// One evaluation of a formula that has been checked. Internal to the language.
class Evaluator {
 public:
  Evaluator(const Names& names, const std::vector<std::string>& variables, const Vector& values);

  Real number(const Syntax& formula);
  Statement condition(const Syntax& formula);

 private:
  /// The formula, or a call of a definition. Its locals are the arguments, then sums' indices.
  struct Frame {
    const Source* source;
    const Defined* defined;
    std::vector<std::pair<const std::string*, Value>> locals;
  };
  /// By name and arguments. An entry is empty while its call lasts.
  template <class Result>
  using Memo = std::map<std::string, std::optional<Result>>;

  template <class Evaluate>
  auto start(const Syntax& formula, Evaluate evaluate);
  void step(const Node& node);
  void mark(const Node& node) { place_ = {frames_.back().source, node.offset}; }
  [[noreturn]] void fail(const std::string& cause, const std::string& mend = "") const;

  Value number(const Node& node);
  std::vector<Value> numbers(const Node& node);
  const Value* find_value(const std::string& name);
  Value arithmetic(const Node& node, std::vector<Value> parts);
  Value choice(const Node& node);
  Value sum(const Node& node);

  Proposition condition(const Node& node);
  Proposition relation(const Node& node);
  Proposition connective(const Node& node);
  Proposition copy(const Proposition& proposition);
  Proposition join(Node::Kind kind, std::vector<Proposition> parts);
  Proposition conditional(const Node& node);

  template <class Result>
  const Result& call(const Node& node, Memo<Result>& memo, Result (Evaluator::*body)(const Node&));
  void enter(const Node& node, const std::vector<Value>& arguments);
  [[noreturn]] void refuse_cycle(const std::string& name) const;
  [[noreturn]] void refuse_recursion() const;

  const Names& names_;
  Calculator calculator_;
  std::map<std::string, Value> variables_;
  std::vector<Frame> frames_;
  Memo<Value> known_numbers_;
  Memo<Proposition> known_conditions_;
  std::pair<const Source*, std::size_t> place_;
  std::uintptr_t stack_base_ = 0;
  /// The largest magnitude among the variables read that are numbers; negative if there are none.
  double largest_read_ = -1;
};

}  // namespace sgdcheck::language
