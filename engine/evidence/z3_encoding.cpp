#include <sgdcheck/engine/evidence/z3_encoding.hpp>

#include <cmath>

namespace sgdcheck {
namespace {

using Kind = Statement::Kind;

constexpr int max_degree = 256;

z3::expr both(const z3::expr& a, const z3::expr& b) {
  if (a.is_true() || z3::eq(a, b)) {
    return b;
  }
  return b.is_true() ? a : a && b;
}

z3::expr only_if(const z3::expr& condition, const z3::expr& obligation) {
  return obligation.is_true() ? obligation : z3::implies(condition, obligation);
}

// Z3 4.8 does not take `^` in nonlinear real arithmetic.
z3::expr repeated_product(const z3::expr& base, int count) {
  z3::expr product = base.ctx().real_val(1);
  for (int i = 0; i < count; ++i) {
    product = i == 0 ? base : product * base;
  }
  return product;
}

z3::expr relation(Kind kind, const z3::expr& a, const z3::expr& b) {
  switch (kind) {
    case Kind::less:
      return a < b;
    case Kind::less_equal:
      return a <= b;
    case Kind::equal:
      return a == b;
    case Kind::not_equal:
      return a != b;
    default:
      throw NotAlgebraic("the solver cannot judge `near`");
  }
}

}  // namespace

Encoding::Encoding(z3::context& context, const Vector& variables)
    : context_(context), definitions_(context) {
  for (const Real& variable : variables) {
    unknowns_.push_back(context.real_const(("x" + std::to_string(unknowns_.size())).c_str()));
    terms_.emplace(variable.term(), Encoded{unknowns_.back(), context.bool_val(true)});
  }
}

z3::expr Encoding::auxiliary() {
  return context_.real_const(("y" + std::to_string(auxiliaries_.size())).c_str());
}

Encoded Encoding::quotient(const Encoded& top, const Encoded& bottom) {
  const z3::expr is_nonzero = (bottom.value != 0).simplify();
  const z3::expr defined = both(both(top.defined, bottom.defined), is_nonzero);
  if (is_nonzero.is_true()) {
    return {top.value / bottom.value, defined};
  }
  const auto [entry, is_new] =
      auxiliaries_.try_emplace({top.value.id(), bottom.value.id()}, auxiliary());
  if (is_new) {
    definitions_.push_back(bottom.value == 0 || entry->second * bottom.value == top.value);
  }
  return {entry->second, defined};
}

Encoded Encoding::root(const Encoded& a, int degree) {
  const auto [entry, is_new] = auxiliaries_.try_emplace({a.value.id(), -degree}, auxiliary());
  const z3::expr& y = entry->second;
  if (is_new) {
    definitions_.push_back(a.value < 0 || (y >= 0 && repeated_product(y, degree) == a.value));
  }
  return {y, both(a.defined, a.value >= 0)};
}

Encoded Encoding::power(const Encoded& base, const Real& exponent) {
  for (int degree = 1; degree <= 12 && exponent.is_exact(); ++degree) {
    const double count = (exponent * degree).to_double();
    if (std::abs(count) <= max_degree && (exponent * degree).is(static_cast<int>(count))) {
      Encoded result = degree == 1 ? base : root(base, degree);
      result.value = repeated_product(result.value, static_cast<int>(std::abs(count)));
      return count < 0 ? quotient(encode(1), result) : result;
    }
  }
  throw NotAlgebraic("the solver takes only small rational constants as exponents");
}

Encoded Encoding::encode_operation(const Term& term) {
  Encoded a = encode(term.operands.at(0));
  switch (term.op) {
    case Op::constant:
      return a;
    case Op::negate:
      return {-a.value, a.defined};
    case Op::abs:
      return {z3::ite(a.value < 0, -a.value, a.value), a.defined};
    case Op::sqrt:
      return root(a, 2);
    case Op::power:
      return power(a, term.operands[1]);
    default:
      if (arity(term.op) == 1) {
        throw NotAlgebraic("the solver does not know exp, log or trigonometric functions");
      }
  }
  const Encoded b = encode(term.operands[1]);
  const z3::expr defined = both(a.defined, b.defined);
  switch (term.op) {
    case Op::add:
      return {a.value + b.value, defined};
    case Op::subtract:
      return {a.value - b.value, defined};
    case Op::multiply:
      return {a.value * b.value, defined};
    case Op::divide:
      return quotient(a, b);
    case Op::min:
      return {z3::ite(a.value < b.value, a.value, b.value), defined};
    case Op::max:
      return {z3::ite(a.value < b.value, b.value, a.value), defined};
    default: {
      const z3::expr is_met = term.op == Op::if_less ? a.value < b.value : a.value == b.value;
      const Encoded then = encode(term.operands[2]);
      const Encoded otherwise = encode(term.operands[3]);
      return {
          z3::ite(is_met, then.value, otherwise.value),
          both(defined, both(only_if(is_met, then.defined), only_if(!is_met, otherwise.defined)))};
    }
  }
}

Encoded Encoding::encode(const Real& term) {
  if (term.is_exact()) {
    return {context_.real_val(to_string(term).c_str()), context_.bool_val(true)};
  }
  if (!term.is_symbolic()) {
    if (compare(term, term) == Order::undefined) {
      return {context_.real_val(0), context_.bool_val(false)};
    }
    throw NotAlgebraic("the solver does not take rounded constants");
  }
  const auto known = terms_.find(term.term());
  if (known != terms_.end()) {
    return known->second;
  }
  return terms_.emplace(term.term(), encode_operation(*term.term())).first->second;
}

Encoded Encoding::encode(const Statement& statement) {
  if (statement.is_relation()) {
    const Encoded a = encode(statement.left);
    const Encoded b = encode(statement.right);
    return {relation(statement.kind, a.value, b.value), both(a.defined, b.defined)};
  }
  if (statement.kind == Kind::all || statement.kind == Kind::any) {
    const bool is_all = statement.kind == Kind::all;
    Encoded result{context_.bool_val(is_all), context_.bool_val(true)};
    for (const Statement& part : statement.parts) {
      const Encoded next = encode(part);
      result = {is_all ? result.value && next.value : result.value || next.value,
                both(result.defined, only_if(is_all ? result.value : !result.value, next.defined))};
    }
    return result;
  }
  const Encoded a = encode(statement.parts[0]);
  if (statement.kind == Kind::negation) {
    return {!a.value, a.defined};
  }
  const Encoded b = encode(statement.parts[1]);
  if (statement.kind == Kind::implication) {
    return {z3::implies(a.value, b.value), both(a.defined, only_if(a.value, b.defined))};
  }
  return {a.value == b.value, both(a.defined, b.defined)};
}

}  // namespace sgdcheck
