#include <sgdcheck/engine/numbers/floating.hpp>

namespace sgdcheck {
namespace {

/// The GNU C Library's manual lists errors of at most 2 units for these functions.
constexpr double library_ulps = 4;
constexpr double least_normal = std::numeric_limits<double>::min();

/// value·exp(±spread), where `value` may have underflowed.
Floating times_exp(double value, double spread) {
  return Floating::rounded(value, (std::abs(value) + least_normal) * std::expm1(spread),
                           library_ulps);
}

/// How far log|a| may be from log|a.value|.
double log_spread(const Floating& a) { return a.error / (a.size() - a.error); }

Floating square_root(const Floating& a) {
  if (a.is_negative()) {
    return Floating::undefined();
  }
  if (a.may_be_zero()) {
    return a.is_zero() ? a : Floating::unknown(std::sqrt(std::max(a.value, 0.0)));
  }
  return Floating::rounded(std::sqrt(a.value), a.error / std::sqrt(a.value));
}

Floating logarithm(const Floating& a) {
  if (a.is_negative() || a.is_zero()) {
    return Floating::undefined();
  }
  return a.may_be_zero() ? Floating::unknown(std::log(a.size()))
                         : Floating::rounded(std::log(a.value), log_spread(a), library_ulps);
}

/// For a function whose slope is at most 1.
Floating contracted(double value, const Floating& a) {
  return a.is_zero() ? Floating{value, 0} : Floating::rounded(value, a.error, library_ulps);
}

Floating unchecked_unary(Op op, const Floating& a) {
  switch (op) {
    case Op::negate:
      return {-a.value, a.error};
    case Op::abs:
      return {a.size(), a.error};
    case Op::sqrt:
      return square_root(a);
    case Op::exp:
      return times_exp(std::exp(a.value), a.error);
    case Op::log:
      return logarithm(a);
    case Op::sin:
      return contracted(std::sin(a.value), a);
    case Op::cos:
      return contracted(std::cos(a.value), a);
    case Op::tanh:
      return contracted(std::tanh(a.value), a);
    case Op::atan:
      return contracted(std::atan(a.value), a);
    default:
      throw std::logic_error("not an operation on one number");
  }
}

}  // namespace

Floating floating_unary(Op op, const Floating& a) {
  if (a.is_undefined()) {
    return a;
  }
  const Floating result = unchecked_unary(op, a);
  return a.is_known() ? result : Floating::unknown(result.value);
}

Floating floating_power(const Floating& a, const Floating& b) {
  const bool seems_whole = std::floor(b.value) == b.value;
  const bool is_whole = seems_whole && b.error == 0;
  const double guess = std::pow(seems_whole || a.is_negative() ? a.value : a.size(), b.value);
  if (!a.is_known() || !b.is_known()) {
    return Floating::unknown(guess);
  }
  if (b.is_zero()) {
    return {1, 0};
  }
  if (a.is_zero() && !b.may_be_zero()) {
    return b.is_negative() ? Floating::undefined() : a;
  }
  if (a.may_be_zero()) {
    const double most = std::nextafter(a.size() + a.error, HUGE_VAL);
    return is_whole && b.value > 0 ? Floating::rounded(guess, 3 * std::pow(most, b.value))
                                   : Floating::unknown(guess);
  }
  if (a.is_negative() && !is_whole) {
    return std::abs(b.value - std::round(b.value)) > b.error ? Floating::undefined()
                                                             : Floating::unknown(guess);
  }
  return times_exp(guess,
                   (b.size() + b.error) * log_spread(a) + std::abs(std::log(a.size())) * b.error);
}

Floating floating_union(const Floating& a, const Floating& b) {
  return Floating::within(a.value, std::abs(a.value - b.value) + a.error + b.error);
}

}  // namespace sgdcheck
