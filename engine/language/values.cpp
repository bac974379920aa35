#include <sgdcheck/engine/language/values.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include <sgdcheck/engine/language/limits.hpp>
#include <sgdcheck/engine/numbers/representation.hpp>

namespace sgdcheck::language {
namespace {

using Kind = Statement::Kind;
using Rep = Representation;

// The bits of a rational, or those before the point of a precise number.
std::size_t length(const Real& a) {
  if (a.is_symbolic() || Rep::is_inline(a)) {
    return 0;
  }
  if (a.is_exact()) {
    std::optional<Rational> storage;
    return bits(Rep::rational(a, storage));
  }
  // The least that it can be: a wide interval is no long number.
  Ball least = Rep::ball(a);
  arb_get_abs_lbound_arf(arb_midref(least.arb), least.arb, 64);
  return least.is_known() ? std::max<slong>(0, arf_abs_bound_lt_2exp_si(arb_midref(least.arb))) : 0;
}

// In steps: long numbers and functions in 300 digits take far longer than building a term.
std::size_t cost(const Real& a) {
  const std::size_t words = length(a) / 64;
  return words + words * words / 1024 + (a.arithmetic() == Arithmetic::precise ? 20 : 0);
}

std::size_t checked_depth(std::size_t depth) {
  if (depth > limits::term_depth) {
    throw PastLimit{
        fmt::format("written out, this is more than {} operations deep", limits::term_depth)};
  }
  return depth;
}

std::optional<bool> truth_of(Kind kind, const std::vector<Proposition>& parts) {
  const auto count = [&](bool truth) {
    return static_cast<std::size_t>(std::ranges::count(parts, truth, &Proposition::truth));
  };
  if (kind == Kind::all || kind == Kind::any) {
    const bool decisive = kind == Kind::any;
    if (count(decisive) > 0) {
      return decisive;
    }
    return count(!decisive) == parts.size() ? std::optional(!decisive) : std::nullopt;
  }
  if (kind == Kind::implication && (parts[0].truth == false || parts[1].truth == true)) {
    return true;
  }
  if (count(true) + count(false) < parts.size()) {
    return std::nullopt;
  }
  return kind == Kind::negation ? !*parts[0].truth : parts[0].truth == parts[1].truth;
}

}  // namespace

bool Value::is_integer() const { return real.is_exact() && denominator(Rep::rational(real)) == 1; }

std::string Value::key() const {
  return real.is_exact() && length(real) < 256 ? to_string(real) : fmt::format("#{}", serial);
}

void Calculator::spend(std::size_t steps) {
  steps_ += steps;
  if (steps_ > limits::steps) {
    throw PastLimit{fmt::format("writing this out takes more than {} steps", limits::steps)};
  }
}

Value Calculator::value(const Real& real, bool varies) {
  return {real, real.is_symbolic() ? std::nullopt : std::optional(real), 0, ++serials_, varies};
}

Value Calculator::apply(Op op, const std::vector<Value>& operands) {
  Value result{.serial = ++serials_};
  Vector reals;
  Vector numbers;
  for (const Value& operand : operands) {
    reals.push_back(operand.real);
    if (operand.number) {
      numbers.push_back(*operand.number);
      spend(cost(numbers.back()));
    }
    result.depth = std::max(result.depth, operand.depth + 1);
    result.varies |= operand.varies;
  }
  if (numbers.size() == operands.size()) {
    const Real number = sgdcheck::apply(op, numbers);
    if (length(number) <= limits::digits * 3322 / 1000) {
      spend(cost(number));
      if (!keeps_constants_ || (number.is_exact() && std::ranges::all_of(reals, &Real::is_exact))) {
        return value(number, result.varies);
      }
      result.number = number;
    } else if (!result.varies || !keeps_constants_) {
      throw PastLimit{fmt::format("this number has more than {} digits", limits::digits)};
    }
    if (std::ranges::none_of(reals, &Real::is_symbolic)) {
      reals[0] = reals[0].in(Arithmetic::symbolic);
    }
  }
  checked_depth(result.depth);
  result.real = sgdcheck::apply(op, reals);
  return result;
}

Value Calculator::fold(Op op, std::span<const Value> operands) {
  if (operands.size() == 1) {
    return operands[0];
  }
  const std::size_t split = operands.size() > 16 ? operands.size() / 2 : operands.size() - 1;
  return apply(op, {fold(op, operands.first(split)), fold(op, operands.subspan(split))});
}

Value Calculator::run(const Tape& tape, std::vector<Value> inputs) {
  spend(tape.steps().size());
  std::vector<Value> values = std::move(inputs);
  for (const Tape::Step& step : std::span(tape.steps()).subspan(values.size())) {
    std::vector<Value> operands;
    for (const std::size_t operand : std::span(step.operands).first(arity(step.op))) {
      operands.push_back(values[operand]);
    }
    values.push_back(step.op == Op::constant ? value(step.constant) : apply(step.op, operands));
  }
  return values[tape.outputs()[0]];
}

Value Calculator::select(const Proposition& condition, const Value& then, const Value& otherwise) {
  spend(condition.size);
  const std::size_t depth =
      checked_depth(condition.size + std::max({condition.depth, then.depth, otherwise.depth}));
  Value result = value(sgdcheck::select(condition.statement, then.real, otherwise.real), true);
  result.depth = depth;
  return result;
}

Proposition Calculator::relate(const Value& a, const std::string& relation, const Value& b) {
  if (relation[0] == '>') {
    return relate(b, "<" + relation.substr(1), a);
  }
  Kind kind = relation == "!=" ? Kind::not_equal : Kind::equal;
  if (relation[0] == '<') {
    kind = relation == "<" ? Kind::less : Kind::less_equal;
  }
  Proposition result{.statement = Statement{kind, a.real, b.real},
                     .depth = std::max(a.depth, b.depth)};
  if (!a.number || !b.number) {
    return result;
  }
  spend(cost(*a.number) + cost(*b.number));
  const Order order = compare(*a.number, *b.number);
  result.is_defined = is_decided(order);
  if (order == Order::equal) {
    result.truth = kind == Kind::equal || kind == Kind::less_equal;
  } else if (result.is_defined) {
    result.truth = kind == Kind::not_equal || (order == Order::less && kind != Kind::equal);
  }
  return result;
}

Proposition Calculator::connect(Kind kind, std::vector<Proposition> parts) {
  if (parts.size() == 1 && kind != Kind::negation) {
    return std::move(parts[0]);
  }
  Proposition result{
      .statement = Statement{kind}, .truth = truth_of(kind, parts), .is_defined = true};
  for (Proposition& part : parts) {
    result.is_defined &= part.is_defined;
    result.depth = std::max(result.depth, checked_depth(part.depth + 1));
    // `select` goes through the second half of an equivalence twice.
    const bool is_doubled = kind == Kind::equivalence && &part != parts.data();
    result.size = std::min(result.size + part.size * (is_doubled ? 2 : 1), limits::steps);
    result.statement.parts.push_back(std::move(part.statement));
  }
  return result;
}

}  // namespace sgdcheck::language
