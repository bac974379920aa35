#include <algorithm>
#include <array>
#include <stdexcept>

#include <sgdcheck/engine/numbers/precision.hpp>
#include <sgdcheck/engine/numbers/representation.hpp>
#include <sgdcheck/engine/numbers/work.hpp>

namespace sgdcheck {
namespace {

using Rep = Representation;

Real undefined() { return Rep::make(Ball::undefined()); }

constexpr int work_of_doubles = 30;

/// Greatest common divisors dominate, as measured.
void charge(const Rational& a, const Rational& b) {
  const auto words = static_cast<double>(bits(a) + bits(b)) / 64;
  const auto shorter = static_cast<double>(std::min(bits(a), bits(b))) / 64;
  work_done() += static_cast<std::uint64_t>(250 + 10 * words + 20 * words * std::sqrt(shorter));
}

/// The arithmetic in which an operation on both is done.
Arithmetic common_arithmetic(const Real& a, const Real& b) {
  const Arithmetic later = std::max(a.arithmetic(), b.arithmetic());
  return later == Arithmetic::floating && precision().encloses_doubles ? Arithmetic::precise
                                                                       : later;
}

std::optional<Real> exact_unary(Op op, const Rational& a) {
  switch (op) {
    case Op::negate:
      return Rep::make(-a);
    case Op::abs:
      return Rep::make(mp::abs(a));
    case Op::sqrt: {
      const Rational root(mp::sqrt(mp::abs(Integer(numerator(a)))),
                          mp::sqrt(Integer(denominator(a))));
      return root * root == a ? std::optional(Rep::make(root)) : std::nullopt;
    }
    case Op::log:
      return a == 1 ? std::optional<Real>(0) : std::nullopt;
    default:
      return a == 0 ? std::optional<Real>(op == Op::exp || op == Op::cos ? 1 : 0) : std::nullopt;
  }
}

std::optional<Real> exact_power(const Rational& base, const Rational& exponent) {
  if (base == 1 || exponent == 0) {
    return 1;
  }
  if (base == 0) {
    return exponent < 0 ? undefined() : 0;
  }
  if (denominator(exponent) != 1) {
    return base < 0 ? std::optional(undefined()) : std::nullopt;
  }
  if (base == -1) {
    return numerator(exponent) % 2 == 0 ? 1 : -1;
  }
  if (mp::abs(exponent) * bits(base) > precision().exact_bits) {
    return std::nullopt;
  }
  const auto n = static_cast<unsigned>(mp::abs(Integer(numerator(exponent))));
  const Rational power(mp::pow(Integer(numerator(base)), n),
                       mp::pow(Integer(denominator(base)), n));
  charge(power, power);
  return Rep::make(exponent < 0 ? 1 / power : power);
}

std::optional<Real> exact_binary(Op op, const Rational& a, const Rational& b) {
  charge(a, b);
  switch (op) {
    case Op::add:
      return Rep::make(a + b);
    case Op::subtract:
      return Rep::make(a - b);
    case Op::multiply:
      return Rep::make(a * b);
    case Op::divide:
      return b == 0 ? undefined() : Rep::make(a / b);
    case Op::power:
      return exact_power(a, b);
    default:
      return Rep::make((a < b) == (op == Op::min) ? a : b);
  }
}

/// The algebraic number behind an operand, if roots are being kept exact.
std::optional<Algebraic> exactly(const Real& a) {
  return precision().algebraic_work > 0 ? Rep::algebraic(a) : std::nullopt;
}

Real precise_unary(Op op, const Real& a) {
  std::optional<Ball> storage;
  Ball result = ball_unary(op, Rep::ball(a, storage));
  // A finite interval shows that the operand is in the domain.
  if (const auto operand = result.is_known() ? exactly(a) : std::nullopt) {
    if (const auto exact = operand->unary(op)) {
      return Rep::make(*exact);
    }
  }
  return Rep::make(std::move(result));
}

Real precise_binary(Op op, const Real& a, const Real& b) {
  if (op == Op::min || op == Op::max) {
    const Order order = compare(a, b);
    if (is_decided(order)) {
      return (order == Order::less) == (op == Op::min) ? a : b;
    }
  }
  std::optional<Ball> first;
  std::optional<Ball> second;
  const bool is_whole_power = op == Op::power && b.is_exact() && denominator(Rep::rational(b)) == 1;
  Ball result = is_whole_power ? ball_power(Rep::ball(a, first), numerator(Rep::rational(b)))
                               : ball_binary(op, Rep::ball(a, first), Rep::ball(b, second));
  if (!result.is_known()) {
    return Rep::make(std::move(result));
  }
  if (Rep::are_copies(a, b) && (op == Op::subtract || op == Op::divide)) {
    return op == Op::subtract ? 0 : 1;
  }
  const auto left = exactly(a);
  if (const auto right = left ? exactly(b) : std::nullopt; left && right) {
    if (const auto exact = left->binary(op, *right)) {
      return Rep::make(*exact);
    }
  }
  return Rep::make(std::move(result));
}

Real unary(Op op, const Real& a) {
  switch (common_arithmetic(a, a)) {
    case Arithmetic::symbolic:
      return Rep::make(Term{op, {a}});
    case Arithmetic::floating:
      work_done() += work_of_doubles;
      return Rep::make(floating_unary(op, Rep::inline_value(a)));
    case Arithmetic::exact:
      if (std::optional<Rational> storage;
          auto result = exact_unary(op, Rep::rational(a, storage))) {
        return *result;
      }
      break;
    case Arithmetic::precise:
      break;
  }
  return precise_unary(op, a);
}

// Keeps x·0, since x may be undefined.
Real binary_term(Op op, const Real& a, const Real& b) {
  const bool is_product = op == Op::multiply || op == Op::divide || op == Op::power;
  if ((is_sum(op) && b.is(0)) || (is_product && b.is(1))) {
    return a;
  }
  if ((op == Op::add && a.is(0)) || (op == Op::multiply && a.is(1))) {
    return b;
  }
  return Rep::make(Term{op, {a, b}});
}

Real exact_or_precise_binary(Op op, const Real& a, const Real& b) {
  if (Rep::is_inline(a) && Rep::is_inline(b) && (is_sum(op) || op == Op::multiply)) {
    work_done() += work_of_doubles;
    const double value = floating_binary(op, Rep::inline_value(a), Rep::inline_value(b)).value;
    if (std::abs(value) < Rep::small_limit) {
      return Rep::make_small(value);
    }
  }
  std::optional<Rational> first;
  std::optional<Rational> second;
  if (auto result = exact_binary(op, Rep::rational(a, first), Rep::rational(b, second))) {
    return *result;
  }
  return precise_binary(op, a, b);
}

Floating as_floating(const Real& a) {
  return Rep::is_inline(a) ? Rep::inline_value(a) : Rep::floating(a);
}

inline Real binary(Op op, const Real& a, const Real& b) {
  const Arithmetic arithmetic = common_arithmetic(a, b);
  if (arithmetic == Arithmetic::floating) {
    work_done() += work_of_doubles;
    return Rep::make(floating_binary(op, as_floating(a), as_floating(b)));
  }
  if (arithmetic == Arithmetic::exact) {
    return exact_or_precise_binary(op, a, b);
  }
  return arithmetic == Arithmetic::symbolic ? binary_term(op, a, b) : precise_binary(op, a, b);
}

/// Encloses the value of a branch whose condition is not decided, around the likelier side.
Real either(const Real& likelier, const Real& other, Order order, bool in_doubles) {
  if (in_doubles || common_arithmetic(likelier, other) == Arithmetic::floating) {
    const Floating both = floating_union(as_floating(likelier), as_floating(other));
    return Rep::make(order == Order::tied ? both : Floating::unknown(both.value));
  }
  if (order != Order::tied) {
    return Rep::make(Ball::unknown());
  }
  return compare(likelier, other) == Order::equal
             ? likelier
             : Rep::make(ball_union(Rep::ball(likelier), Rep::ball(other)));
}

Real conditional(Op op, std::span<const Real> operands) {
  const auto term = [&] { return Rep::make(Term{op, {operands.begin(), operands.end()}}); };
  const Real& a = operands[0];
  const Real& b = operands[1];
  if (a.is_symbolic() || b.is_symbolic()) {
    return term();
  }
  const Order order = compare(a, b);
  if (order == Order::undefined) {
    return undefined();
  }
  if (is_decided(order)) {
    return operands[order == (op == Op::if_less ? Order::less : Order::equal) ? 2 : 3];
  }
  if (operands[2].is_symbolic() || operands[3].is_symbolic()) {
    return term();
  }
  const bool seems_met =
      op == Op::if_less ? a.to_double() < b.to_double() : a.to_double() == b.to_double();
  return either(operands[seems_met ? 2 : 3], operands[seems_met ? 3 : 2], order,
                common_arithmetic(a, b) == Arithmetic::floating);
}

Order precise_compare(const Real& a, const Real& b) {
  std::optional<Ball> first;
  std::optional<Ball> second;
  const Order order = ball_compare(Rep::ball(a, first), Rep::ball(b, second));
  if (order != Order::tied) {
    return order;
  }
  if (Rep::are_copies(a, b)) {
    return Order::equal;
  }
  const auto left = Rep::algebraic(a);
  const auto right = Rep::algebraic(b);
  return left && right ? left->compare(*right) : Order::tied;
}

}  // namespace

int arity(Op op) {
  if (op < Op::negate) {
    return 0;
  }
  if (op < Op::add) {
    return 1;
  }
  return op < Op::if_less ? 2 : 4;
}

Real apply(Op op, std::span<const Real> operands) {
  switch (arity(op)) {
    case 1:
      return unary(op, operands[0]);
    case 2:
      return op == Op::power ? pow(operands[0], operands[1]) : binary(op, operands[0], operands[1]);
    case 4:
      return conditional(op, operands);
    default:
      throw std::logic_error("a constant or a variable is not an operation");
  }
}

Real branch(Op op, const Real& a, const Real& b, const Real& then, const Real& otherwise) {
  return conditional(op, std::array{a, b, then, otherwise});
}

Order compare(const Real& a, const Real& b) {
  const Arithmetic arithmetic = common_arithmetic(a, b);
  if (arithmetic == Arithmetic::floating) {
    return floating_compare(as_floating(a), as_floating(b));
  }
  if (arithmetic != Arithmetic::exact) {
    return precise_compare(a, b);
  }
  std::optional<Rational> first;
  std::optional<Rational> second;
  const int sign = Rep::rational(a, first).compare(Rep::rational(b, second));
  if (sign == 0) {
    return Order::equal;
  }
  return sign < 0 ? Order::less : Order::greater;
}

Real operator+(const Real& a, const Real& b) { return binary(Op::add, a, b); }
Real operator-(const Real& a, const Real& b) { return binary(Op::subtract, a, b); }
Real operator*(const Real& a, const Real& b) { return binary(Op::multiply, a, b); }
Real operator/(const Real& a, const Real& b) { return binary(Op::divide, a, b); }
Real operator-(const Real& a) { return unary(Op::negate, a); }
Real pow(const Real& base, const Real& exponent) {
  if (exponent.is(2) && !base.is_symbolic()) {
    return base * base;
  }
  return binary(Op::power, base, exponent);
}
Real min(const Real& a, const Real& b) { return binary(Op::min, a, b); }
Real max(const Real& a, const Real& b) { return binary(Op::max, a, b); }
Real abs(const Real& a) { return unary(Op::abs, a); }
Real sqrt(const Real& a) { return unary(Op::sqrt, a); }
Real exp(const Real& a) { return unary(Op::exp, a); }
Real log(const Real& a) { return unary(Op::log, a); }
Real sin(const Real& a) { return unary(Op::sin, a); }
Real cos(const Real& a) { return unary(Op::cos, a); }
Real tanh(const Real& a) { return unary(Op::tanh, a); }
Real atan(const Real& a) { return unary(Op::atan, a); }
Real pi() { return 4 * atan(Real(1)); }

}  // namespace sgdcheck
