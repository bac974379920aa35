#include <sgdcheck/engine/numbers/ball.hpp>

#include <sgdcheck/engine/numbers/precision.hpp>
#include <sgdcheck/engine/numbers/work.hpp>

namespace sgdcheck {
namespace {

/// In multiplications, as measured.
constexpr int cost_of_division = 3;
constexpr int cost_of_function = 40;

void charge(int multiplications) {
  const std::uint64_t words = precision().bits / 64;
  work_done() += 100 + multiplications * (10 + words * words / 4);
}

template <class Function, class... Operands>
Ball computed(int multiplications, Function function, const Operands&... operands) {
  charge(multiplications);
  Ball result;
  function(result.arb, operands.arb..., precision().bits);
  return result;
}

/// For a base that is certainly not negative.
Ball real_power(const Ball& a, const Ball& b) {
  if (arb_is_zero(a.arb) != 0 && arb_contains_zero(b.arb) == 0) {
    return arb_is_positive(b.arb) != 0 ? Ball{} : Ball::undefined();
  }
  if (arb_is_positive(a.arb) == 0) {
    return Ball::unknown();
  }
  // Not arb_pow, which squares once for each bit of a huge integer exponent.
  return ball_unary(Op::exp, ball_binary(Op::multiply, b, ball_unary(Op::log, a)));
}

Ball whole_power(const Ball& a, const fmpz* exponent) {
  if (fmpz_sgn(exponent) < 0 && arb_is_zero(a.arb) != 0) {
    return Ball::undefined();
  }
  Ball result;
  if (fmpz_bits(exponent) <= 64) {
    charge(2 * static_cast<int>(fmpz_bits(exponent)));
    arb_pow_fmpz(result.arb, a.arb, exponent, precision().bits);
    return result;
  }
  Ball large;
  arb_set_fmpz(large.arb, exponent);
  result = real_power(ball_unary(Op::abs, a), large);
  return arb_is_negative(a.arb) != 0 && fmpz_is_odd(exponent) != 0 ? ball_unary(Op::negate, result)
                                                                   : std::move(result);
}

Ball power(const Ball& a, const Ball& b) {
  const bool is_in_reach = arf_cmpabs_2exp_si(arb_midref(b.arb), most_bits) < 0;
  if (arb_is_int(b.arb) != 0 && is_in_reach) {
    FlintRational exponent;
    arb_get_unique_fmpz(fmpq_numref(exponent), b.arb);
    return whole_power(a, fmpq_numref(exponent));
  }
  if (arb_is_negative(a.arb) != 0) {
    return is_in_reach && arb_contains_int(b.arb) == 0 ? Ball::undefined() : Ball::unknown();
  }
  return real_power(a, b);
}

Ball square_root(const Ball& a) {
  if (arb_is_nonnegative(a.arb) != 0) {
    return computed(cost_of_division, arb_sqrt, a);
  }
  return arb_is_negative(a.arb) != 0 ? Ball::undefined() : Ball::unknown();
}

Ball logarithm(const Ball& a) {
  if (arb_is_positive(a.arb) != 0) {
    return computed(cost_of_function, arb_log, a);
  }
  return arb_is_nonpositive(a.arb) != 0 ? Ball::undefined() : Ball::unknown();
}

}  // namespace

void initialise(arb_struct* x) { arb_init(x); }
void release(arb_struct* x) { arb_clear(x); }

Ball Ball::unknown() {
  Ball result;
  arb_indeterminate(result.arb);
  return result;
}

Ball Ball::undefined() {
  Ball result = unknown();
  result.is_undefined = true;
  return result;
}

Ball Ball::of(const Rational& value) {
  charge(cost_of_division);
  Ball result;
  arb_set_fmpq(result.arb, to_flint(value), precision().bits);
  return result;
}

Ball Ball::of(const Floating& value) {
  if (!value.is_known()) {
    return value.is_undefined() ? undefined() : unknown();
  }
  Ball result;
  arf_set_d(arb_midref(result.arb), value.value);
  mag_set_d(arb_radref(result.arb), value.error);
  return result;
}

Ball Ball::copy() const {
  Ball result{.is_undefined = is_undefined};
  arb_set(result.arb, arb);
  return result;
}

Floating Ball::to_floating() const {
  if (is_undefined) {
    return Floating::undefined();
  }
  const double value = arf_get_d(arb_midref(arb), ARF_RND_NEAR);
  const bool is_exact = arb_is_exact(arb) != 0 && arf_equal_d(arb_midref(arb), value) != 0;
  return is_exact ? Floating::within(value, 0)
                  : Floating::rounded(value, mag_get_d(arb_radref(arb)));
}

Ball ball_unary(Op op, const Ball& a) {
  if (!a.is_known()) {
    return a.is_undefined ? Ball::undefined() : Ball::unknown();
  }
  switch (op) {
    case Op::negate:
      return computed(
          0, [](arb_ptr y, arb_srcptr x, slong /*bits*/) { arb_neg(y, x); }, a);
    case Op::abs:
      return computed(
          0, [](arb_ptr y, arb_srcptr x, slong /*bits*/) { arb_abs(y, x); }, a);
    case Op::sqrt:
      return square_root(a);
    case Op::exp:
      return computed(cost_of_function, arb_exp, a);
    case Op::log:
      return logarithm(a);
    case Op::sin:
      return computed(cost_of_function, arb_sin, a);
    case Op::cos:
      return computed(cost_of_function, arb_cos, a);
    case Op::tanh:
      return computed(cost_of_function, arb_tanh, a);
    case Op::atan:
      return computed(cost_of_function, arb_atan, a);
    default:
      throw std::logic_error("not an operation on one number");
  }
}

Ball ball_binary(Op op, const Ball& a, const Ball& b) {
  if (a.is_undefined || b.is_undefined || (op == Op::divide && arb_is_zero(b.arb) != 0)) {
    return Ball::undefined();
  }
  if (!a.is_known() || !b.is_known()) {
    return Ball::unknown();
  }
  switch (op) {
    case Op::add:
      return computed(0, arb_add, a, b);
    case Op::subtract:
      return computed(0, arb_sub, a, b);
    case Op::multiply:
      return computed(1, arb_mul, a, b);
    case Op::divide:
      return arb_contains_zero(b.arb) != 0 ? Ball::unknown()
                                           : computed(cost_of_division, arb_div, a, b);
    case Op::power:
      return power(a, b);
    case Op::min:
      return computed(0, arb_min, a, b);
    case Op::max:
      return computed(0, arb_max, a, b);
    default:
      throw std::logic_error("not an operation on two numbers");
  }
}

Ball ball_power(const Ball& a, const Integer& exponent) {
  if (!a.is_known()) {
    return a.copy();
  }
  const FlintRational whole = to_flint(Rational(exponent));
  return whole_power(a, fmpq_numref(whole));
}

Ball ball_union(const Ball& a, const Ball& b) {
  if (!a.is_known() || !b.is_known()) {
    return a.is_undefined && b.is_undefined ? Ball::undefined() : Ball::unknown();
  }
  return computed(0, arb_union, a, b);
}

Order ball_compare(const Ball& a, const Ball& b) {
  if (!a.is_known() || !b.is_known()) {
    return a.is_undefined || b.is_undefined ? Order::undefined : Order::unresolved;
  }
  if (arb_lt(a.arb, b.arb) != 0) {
    return Order::less;
  }
  if (arb_gt(a.arb, b.arb) != 0) {
    return Order::greater;
  }
  return arb_eq(a.arb, b.arb) != 0 ? Order::equal : Order::tied;
}

}  // namespace sgdcheck
