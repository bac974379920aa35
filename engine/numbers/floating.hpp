#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include <sgdcheck/engine/numbers/real.hpp>

// Doubles with a bound on their distance from the number meant. They find cases and count towards
// `supported`; nothing is proved or refuted by them. Internal to the engine.
namespace sgdcheck {

struct Floating {
  double value;
  double error;

  static Floating undefined() { return {std::numeric_limits<double>::quiet_NaN(), 0}; }
  /// Without a bound, and perhaps undefined. It keeps the best guess, by which `near` judges.
  static Floating unknown(double guess) { return {guess, HUGE_VAL}; }

  /// The result of an operation that may be off by `ulps` units in the last place, or underflow.
  static Floating rounded(double value, double inherited, double ulps = 1) {
    constexpr double unit = std::numeric_limits<double>::epsilon();
    return within(value,
                  inherited + ulps * unit * std::abs(value) + std::numeric_limits<double>::min());
  }

  /// Allows for the rounding of the bound itself.
  static Floating within(double value, double error) {
    const Floating result{value, error * (1 + 0x1p-40)};
    return result.is_known() ? result : unknown(value);
  }

  double size() const { return std::abs(value); }
  bool is_known() const { return size() + error < HUGE_VAL; }
  bool is_undefined() const { return std::isnan(value) && error == 0; }
  bool is_zero() const { return value == 0 && error == 0; }
  bool may_be_zero() const { return !(size() > error); }
  bool is_negative() const { return value < -error; }
};

Floating floating_unary(Op op, const Floating& a);
Floating floating_power(const Floating& a, const Floating& b);
/// Encloses both.
Floating floating_union(const Floating& a, const Floating& b);

inline Floating floating_sum(const Floating& a, double b, double b_error) {
  // Knuth's TwoSum gives the rounding error exactly.
  const double sum = a.value + b;
  const double part = sum - a.value;
  const double lost = (a.value - (sum - part)) + (b - part);
  return Floating::within(sum, a.error + b_error + std::abs(lost));
}

inline Floating floating_product(const Floating& a, const Floating& b) {
  if ((a.is_zero() && b.is_known()) || (b.is_zero() && a.is_known())) {
    return {0, 0};
  }
  return Floating::rounded(a.value * b.value, a.size() * b.error + (b.size() + b.error) * a.error);
}

inline Floating floating_quotient(const Floating& a, const Floating& b) {
  if (b.may_be_zero() || !b.is_known()) {
    return b.is_zero() ? Floating::undefined() : Floating::unknown(a.value / b.value);
  }
  if (a.is_zero()) {
    return a;
  }
  const double quotient = a.value / b.value;
  const double least = b.size() - b.error;
  return Floating::rounded(
      quotient, a.error / least +
                    (std::abs(quotient) + std::numeric_limits<double>::min()) * (b.error / least));
}

inline Order floating_compare(const Floating& a, const Floating& b) {
  if (a.is_undefined() || b.is_undefined()) {
    return Order::undefined;
  }
  const Floating gap = floating_sum(a, -b.value, b.error);
  if (!gap.is_known()) {
    return Order::unresolved;
  }
  if (gap.may_be_zero()) {
    return gap.is_zero() ? Order::equal : Order::tied;
  }
  return gap.value < 0 ? Order::less : Order::greater;
}

inline Floating floating_binary(Op op, const Floating& a, const Floating& b) {
  if (a.is_undefined() || b.is_undefined()) {
    return Floating::undefined();
  }
  switch (op) {
    case Op::add:
      return floating_sum(a, b.value, b.error);
    case Op::subtract:
      return floating_sum(a, -b.value, b.error);
    case Op::multiply:
      return floating_product(a, b);
    case Op::divide:
      return floating_quotient(a, b);
    case Op::power:
      return floating_power(a, b);
    case Op::min:
    case Op::max: {
      const Floating& chosen = (a.value < b.value) == (op == Op::min) ? a : b;
      const Order order = floating_compare(a, b);
      if (order == Order::unresolved) {
        return Floating::unknown(chosen.value);
      }
      return order == Order::tied ? Floating{chosen.value, std::max(a.error, b.error)} : chosen;
    }
    default:
      throw std::logic_error("not an operation on two numbers");
  }
}

}  // namespace sgdcheck
