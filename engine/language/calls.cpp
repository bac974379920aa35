// The part of the evaluator that calls definitions.
#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <sgdcheck/engine/language/evaluator.hpp>
#include <sgdcheck/engine/language/limits.hpp>

namespace sgdcheck::language {

template <class Result>
const Result& Evaluator::call(const Node& node, Memo<Result>& memo,
                              Result (Evaluator::*body)(const Node&)) {
  const std::vector<Value> arguments = numbers(node);
  std::string key = node.name;
  for (const Value& argument : arguments) {
    key += " " + argument.key();
  }
  const auto [entry, is_new] = memo.try_emplace(std::move(key));
  if (is_new) {
    enter(node, arguments);
    entry->second = (this->*body)(frames_.back().defined->body.root);
    frames_.pop_back();
    mark(node);
  } else if (!entry->second) {
    refuse_cycle(node.name);
  }
  return *entry->second;
}

template const Value& Evaluator::call(const Node&, Memo<Value>&, Value (Evaluator::*)(const Node&));
template const Proposition& Evaluator::call(const Node&, Memo<Proposition>&,
                                            Proposition (Evaluator::*)(const Node&));

void Evaluator::enter(const Node& node, const std::vector<Value>& arguments) {
  if (frames_.size() > limits::calls) {
    refuse_recursion();
  }
  const Defined& defined = names_.defined.at(node.name);
  Frame& frame = frames_.emplace_back(Frame{&defined.body.source, &defined});
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    frame.locals.emplace_back(&defined.parameters[i], arguments[i]);
  }
}

void Evaluator::refuse_cycle(const std::string& name) const {
  fail(fmt::format("the definition of '{}' never ends: it needs itself with the same arguments",
                   name));
}

// Tells a recursion that is merely long from one that will not end, by where its arguments went.
void Evaluator::refuse_recursion() const {
  const Frame& last = frames_.back();
  const Frame& first = *std::ranges::find(frames_, last.defined, &Frame::defined);
  bool moves = false;
  bool may_end = false;
  for (std::size_t i = 0; &first != &last && i < last.defined->parameters.size(); ++i) {
    const Value& from = first.locals[i].second;
    const Value& to = last.locals[i].second;
    if (from.number && to.number && from.key() != to.key()) {
      moves = true;
      const double reach = std::max(std::abs(from.number->to_double()), largest_read_);
      may_end |= to.is_integer() && std::abs(to.number->to_double()) <= reach;
    }
  }
  if (&first == &last || may_end) {
    throw PastLimit{fmt::format(
        "the recursion is too deep: the limit is {} calls, or fewer of a deeply nested formula",
        limits::calls)};
  }
  if (!moves) {
    fail(fmt::format("the definition of '{}' recurses on a real, so it never ends",
                     last.defined->name),
         "Recurse on an integer that the hypotheses bound");
  }
  fail(fmt::format("the definition of '{}' never ends, or not within {} calls", last.defined->name,
                   limits::calls),
       "Check that each call moves towards the first case, and that the hypotheses keep the "
       "argument from starting beyond it");
}

}  // namespace sgdcheck::language
