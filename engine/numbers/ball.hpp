#pragma once

#include <cmath>
#include <limits>

#include <sgdcheck/engine/numbers/real.hpp>

namespace sgdcheck {

/// A rounded value with a first-order running bound on its error (Higham, Accuracy and Stability
/// of Numerical Algorithms, Section 3.3). Internal to the engine.
template <class Value, class Error>
struct Ball {
  Value value;
  Error error;

  Error size() const {
    using std::abs;
    return abs(static_cast<Error>(value));
  }
  bool is_surely_zero() const { return value == 0 && error == 0; }

  static Ball undefined() { return {std::numeric_limits<Value>::quiet_NaN(), 0}; }
  /// Keeps the best guess, by which `near` judges.
  static Ball unknown(const Value& guess) {
    return {guess, std::numeric_limits<Error>::infinity()};
  }

  /// The result of one operation, which adds its own rounding to the inherited error.
  static Ball rounded(const Value& value, const Error& inherited) {
    static const auto unit = static_cast<Error>(std::numeric_limits<Value>::epsilon());
    Ball result{value, inherited};
    result.error += unit * result.size();
    return result;
  }

  /// The same for a result that is not zero but may underflow.
  static Ball rounded_nonzero(const Value& value, const Error& inherited) {
    Ball result = rounded(value, inherited);
    if (result.error < std::numeric_limits<Error>::min()) {
      result.error = std::numeric_limits<Error>::min();
    }
    return result;
  }
};

template <class V, class E>
Ball<V, E> ball_sqrt(const Ball<V, E>& a) {
  using std::sqrt;
  using B = Ball<V, E>;
  if (a.size() <= a.error) {
    return {a.value > 0 ? V(sqrt(a.value)) : V(0), sqrt(2 * a.error)};
  }
  return a.value < 0 ? B::undefined() : B::rounded(sqrt(a.value), a.error / sqrt(a.size()));
}

template <class V, class E>
Ball<V, E> ball_unary(Op op, const Ball<V, E>& a) {
  using std::abs, std::atan, std::cos, std::exp, std::expm1, std::log, std::sin, std::tanh;
  using B = Ball<V, E>;
  switch (op) {
    case Op::negate:
      return {-a.value, a.error};
    case Op::abs:
      return {abs(a.value), a.error};
    case Op::sqrt:
      return ball_sqrt(a);
    case Op::exp: {
      const V value = exp(a.value);
      return B::rounded_nonzero(value, static_cast<E>(value) * expm1(a.error));
    }
    case Op::log:
      if (a.size() <= a.error) {
        return a.is_surely_zero() ? B::undefined() : B::unknown(log(abs(a.value)));
      }
      return a.value < 0 ? B::undefined()
                         : B::rounded(log(a.value), a.error / (a.size() - a.error));
    case Op::tanh:
      return B::rounded(tanh(a.value), a.error);
    case Op::atan:
      return B::rounded(atan(a.value), a.error);
    default:
      // Reducing a huge argument takes as many digits as it has.
      if (!(a.size() < std::numeric_limits<double>::max())) {
        return {0, 1};
      }
      return B::rounded(op == Op::sin ? V(sin(a.value)) : V(cos(a.value)), a.error);
  }
}

template <class V, class E>
Ball<V, E> ball_divide(const Ball<V, E>& a, const Ball<V, E>& b) {
  using B = Ball<V, E>;
  if (b.size() <= b.error) {
    if (b.is_surely_zero()) {
      return B::undefined();
    }
    return B::unknown(b.value == 0 ? std::numeric_limits<V>::infinity() : V(a.value / b.value));
  }
  if (a.is_surely_zero()) {
    return a;
  }
  const B quotient{a.value / b.value, 0};
  return B::rounded_nonzero(quotient.value,
                            (a.error + quotient.size() * b.error) / (b.size() - b.error));
}

/// For an exponent that is not known to be an integer.
template <class V, class E>
Ball<V, E> ball_power(const Ball<V, E>& a, const Ball<V, E>& b) {
  using std::abs, std::floor, std::log, std::pow;
  using B = Ball<V, E>;
  if (a.is_surely_zero()) {
    return b.value < 0 ? B::undefined() : B{V(b.value == 0 ? 1 : 0), 0};
  }
  if (a.size() <= a.error) {
    const V guess = pow(floor(b.value) == b.value ? a.value : V(abs(a.value)), b.value);
    return b.value > 0 ? B{guess, 2 * pow(2 * a.error, b.size())} : B::unknown(guess);
  }
  if (a.value < 0 && floor(b.value) != b.value) {
    return B::undefined();
  }
  const B power{pow(a.value, b.value), 0};
  return B::rounded_nonzero(
      power.value, power.size() * (b.size() * a.error / a.size() + abs(log(a.size())) * b.error));
}

template <class V, class E>
Ball<V, E> ball_binary(Op op, const Ball<V, E>& a, const Ball<V, E>& b) {
  using B = Ball<V, E>;
  switch (op) {
    case Op::add:
      return B::rounded(a.value + b.value, a.error + b.error);
    case Op::subtract:
      return B::rounded(a.value - b.value, a.error + b.error);
    case Op::multiply:
      if (a.is_surely_zero() || b.is_surely_zero()) {
        return {a.value * b.value, 0};
      }
      return B::rounded_nonzero(a.value * b.value,
                                a.size() * b.error + (b.size() + b.error) * a.error);
    case Op::divide:
      return ball_divide(a, b);
    case Op::power:
      return ball_power(a, b);
    default: {
      const B& chosen = (a.value < b.value) == (op == Op::min) ? a : b;
      const bool apart = B{a.value - b.value, 0}.size() > a.error + b.error;
      return apart ? chosen : B{chosen.value, a.error + b.error};
    }
  }
}

/// A tie needs an error below `relative` times the size of the sides, or below `absolute`.
template <class V, class E>
Order ball_compare(const Ball<V, E>& a, const Ball<V, E>& b, double relative, double absolute) {
  const Ball<V, E> gap{a.value - b.value, a.error + b.error};
  if (gap.size() > gap.error) {
    return gap.value < 0 ? Order::less : Order::greater;
  }
  if (gap.is_surely_zero()) {
    return Order::equal;
  }
  const bool sharp = gap.error < relative * a.size() || gap.error < absolute;
  return sharp && gap.size() <= gap.error ? Order::tied : Order::unresolved;
}

}  // namespace sgdcheck
