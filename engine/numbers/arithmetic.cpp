#include <algorithm>
#include <array>
#include <stdexcept>

#include <sgdcheck/engine/numbers/representation.hpp>

namespace sgdcheck {
namespace {

using Rep = Representation;

bool is_nan(double value) { return std::isnan(value); }
bool is_nan(const Precise& value) { return mpfr_nan_p(value.backend().data()) != 0; }

Real undefined() { return Rep::make(PreciseBall::undefined()); }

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
  if (base == 1) {
    return 1;
  }
  if (denominator(exponent) != 1 || mp::abs(exponent) * bits(base) > Rep::max_exact_bits) {
    return std::nullopt;
  }
  if (exponent < 0 && base == 0) {
    return undefined();
  }
  const auto n = static_cast<unsigned>(mp::abs(Integer(numerator(exponent))));
  const Rational power(mp::pow(Integer(numerator(base)), n),
                       mp::pow(Integer(denominator(base)), n));
  return Rep::make(exponent < 0 ? 1 / power : power);
}

std::optional<Real> exact_binary(Op op, const Rational& a, const Rational& b) {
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

template <class B>
Real inexact_unary(Op op, const B& a) {
  return Rep::make(is_nan(a.value) ? a : ball_unary(op, a));
}

template <class B>
Real inexact_binary(Op op, const B& a, const B& b) {
  if (is_nan(a.value) || is_nan(b.value)) {
    return Rep::make(B::undefined());
  }
  const B result = ball_binary(op, a, b);
  if constexpr (std::same_as<B, PreciseBall>) {
    // ∞/∞ and the like, where ∞ is a number that overflowed. The result exists, but is not known.
    if (is_nan(result.value) && (isinf(a.value) || isinf(b.value)) &&
        !(op == Op::divide && b.is_surely_zero())) {
      return Rep::make(B::unknown(std::numeric_limits<Precise>::infinity()));
    }
  }
  return Rep::make(result);
}

Real unary(Op op, const Real& a) {
  switch (a.arithmetic()) {
    case Arithmetic::symbolic:
      return Rep::make(Term{op, {a}});
    case Arithmetic::floating:
      return inexact_unary(op, Rep::inline_ball(a));
    case Arithmetic::exact:
      if (std::optional<Rational> storage;
          auto result = exact_unary(op, Rep::rational(a, storage))) {
        return *result;
      }
      [[fallthrough]];
    default:
      return inexact_unary(op, Rep::precise(a));
  }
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
  if (a.is_exact() && b.is_exact()) {
    if (Rep::is_inline(a) && Rep::is_inline(b) && op <= Op::multiply) {
      const double value = ball_binary(op, Rep::inline_ball(a), Rep::inline_ball(b)).value;
      if (std::abs(value) < Rep::small_limit) {
        return Rep::make_small(value);
      }
    }
    std::optional<Rational> first;
    std::optional<Rational> second;
    if (auto result = exact_binary(op, Rep::rational(a, first), Rep::rational(b, second))) {
      return *result;
    }
  }
  return inexact_binary(op, Rep::precise(a), Rep::precise(b));
}

inline Real binary(Op op, const Real& a, const Real& b) {
  const Arithmetic arithmetic = std::max(a.arithmetic(), b.arithmetic());
  if (arithmetic == Arithmetic::floating) {
    return inexact_binary(op, Rep::is_inline(a) ? Rep::inline_ball(a) : Rep::floating(a),
                          Rep::is_inline(b) ? Rep::inline_ball(b) : Rep::floating(b));
  }
  return arithmetic == Arithmetic::symbolic ? binary_term(op, a, b)
                                            : exact_or_precise_binary(op, a, b);
}

Real conditional(Op op, std::span<const Real> operands) {
  if (operands[0].is_symbolic() || operands[1].is_symbolic()) {
    return Rep::make(Term{op, {operands.begin(), operands.end()}});
  }
  const Order order = compare(operands[0], operands[1]);
  if (order == Order::undefined) {
    return undefined();
  }
  if (order == Order::unresolved) {
    const Real gap = operands[0] - operands[1];
    const bool seems_met = op == Op::if_less && gap.to_double() < 0;
    return operands[seems_met ? 2 : 3] + Rep::make(PreciseBall::unknown(0)).in(gap.arithmetic());
  }
  const bool met =
      op == Op::if_less ? order == Order::less : order == Order::equal || order == Order::tied;
  return operands[met ? 2 : 3];
}

template <class B>
Order inexact_compare(const B& a, const B& b, double relative, double absolute) {
  return is_nan(a.value) || is_nan(b.value) ? Order::undefined
                                            : ball_compare(a, b, relative, absolute);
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
  const Arithmetic arithmetic = std::max(a.arithmetic(), b.arithmetic());
  if (arithmetic == Arithmetic::floating) {
    return inexact_compare(Rep::floating(a), Rep::floating(b), 1e-10, 0);
  }
  if (arithmetic != Arithmetic::exact) {
    return inexact_compare(Rep::precise(a), Rep::precise(b), 1e-100, 1e-140);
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
