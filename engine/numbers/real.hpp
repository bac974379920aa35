#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sgdcheck {

/// How a Real is held. An operation gives the later kind of its operands', so a computation runs
/// in whichever arithmetic its inputs have.
enum class Arithmetic : std::uint8_t {
  exact,     ///< A rational.
  precise,   ///< An interval that encloses it, as narrow as this thread's Precision allows.
  floating,  ///< A double and a bound on its error. It settles no proof and no refutation.
  symbolic,  ///< A term in variables, for the solver, for derivatives and for the ensemble runner.
};

/// The operations of a term. `if_less(a, b, x, y)` is x where a < b and y elsewhere.
enum class Op : std::uint8_t {
  // clang-format off
  constant, variable,
  negate, abs, sqrt, exp, log, sin, cos, tanh, atan,
  add, subtract, multiply, divide, power, min, max,
  if_less, if_equal,
  // clang-format on
};

struct Term;

/// The one number type of claims: an immutable real number, or a term for one.
///
/// It converts from integers only, so that `0.1` cannot slip into an exact computation: write
/// `ratio(1, 10)`. Comparing two gives a Statement, never a bool. An irrational function of a
/// rational is `precise`. What is undefined, such as 1/0 or sqrt(-1), is a NaN that propagates.
class Real {
 public:
  Real() = default;
  template <std::integral Integer>
    requires(!std::same_as<Integer, bool>)
  Real(Integer n) : Real(from_integer(static_cast<std::int64_t>(n))) {}  // NOLINT(*-explicit-*)

  /// A double that lies within `error` of the number meant.
  static Real floating(double value, double error = 0);
  /// Reads `3`, `-0.1`, `1e-3` or `1/3` exactly. Throws std::invalid_argument on anything else.
  static Real parse(std::string_view text);
  /// A new variable, distinct from every other whatever its name.
  static Real variable(std::string name);

  Arithmetic arithmetic() const { return arithmetic_; }
  bool is_exact() const { return arithmetic_ == Arithmetic::exact; }
  bool is_symbolic() const { return arithmetic_ == Arithmetic::symbolic; }
  /// Whether this is exactly the rational n.
  bool is(int n) const { return is_exact() && !payload_ && value_ == n; }
  /// Null unless symbolic. Copies of a Real share their Term.
  const Term* term() const;

  /// The nearest double. Throws std::logic_error on a term.
  double to_double() const;
  /// This number in a later arithmetic, or as it is if it is there already. A `symbolic` constant
  /// keeps what is computed from it unevaluated.
  Real in(Arithmetic arithmetic) const;

 private:
  friend struct Representation;
  static Real from_integer(std::int64_t n);

  // Doubles and small integers live here; everything else is behind `payload_`.
  double value_ = 0;
  double error_ = 0;
  Arithmetic arithmetic_ = Arithmetic::exact;
  std::shared_ptr<const void> payload_;
};

/// One node of a term.
struct Term {
  Op op;
  std::vector<Real> operands;
  std::string name;  ///< Of a variable.
};

using Vector = std::vector<Real>;

int arity(Op op);
inline bool is_sum(Op op) { return op == Op::add || op == Op::subtract; }
/// Computes the operation on numbers, or builds its term if an operand is symbolic.
Real apply(Op op, std::span<const Real> operands);
/// The same for `if_less` or `if_equal`.
Real branch(Op op, const Real& a, const Real& b, const Real& then, const Real& otherwise);

Real operator+(const Real& a, const Real& b);
Real operator-(const Real& a, const Real& b);
Real operator*(const Real& a, const Real& b);
Real operator/(const Real& a, const Real& b);
Real operator-(const Real& a);
inline Real& operator+=(Real& a, const Real& b) { return a = a + b; }
inline Real& operator-=(Real& a, const Real& b) { return a = a - b; }
inline Real& operator*=(Real& a, const Real& b) { return a = a * b; }
inline Real& operator/=(Real& a, const Real& b) { return a = a / b; }

inline Real ratio(std::int64_t numerator, std::int64_t denominator) {
  return Real(numerator) / denominator;
}
inline Real square(const Real& a) { return a * a; }
/// 0^0 is 1. A negative base needs an exact integer exponent.
Real pow(const Real& base, const Real& exponent);
Real min(const Real& a, const Real& b);
Real max(const Real& a, const Real& b);
Real abs(const Real& a);
Real sqrt(const Real& a);
/// For a number that cannot be negative, such as a sum of squares, though its interval may reach
/// there.
Real sqrt_of_nonnegative(const Real& a);
Real exp(const Real& a);
Real log(const Real& a);
Real sin(const Real& a);
Real cos(const Real& a);
Real tanh(const Real& a);
Real atan(const Real& a);
Real pi();

/// How two numbers compare. The first three are certain.
enum class Order : std::uint8_t {
  less,
  equal,
  greater,
  tied,        ///< Both exist and their intervals overlap, so they may or may not be equal.
  unresolved,  ///< One has no finite interval: it is out of range, or may not exist.
  undefined,   ///< One certainly does not exist.
};
Order compare(const Real& a, const Real& b);
inline bool is_apart(Order order) { return order == Order::less || order == Order::greater; }
inline bool is_decided(Order order) { return is_apart(order) || order == Order::equal; }

/// The digits to which two numbers certainly agree: significant ones or, if both may be 0, those
/// after the point.
int agreeing_digits(const Real& a, const Real& b);
/// The `precise` number at the centre of `a`, with the error bound `radius` in place of its own.
Real recentred(const Real& a, const Real& radius = 0);
/// Half the width of the interval of `a`.
Real radius_of(const Real& a);
/// Whether the interval of `inner` lies in the interior of that of `outer`.
bool lies_inside(const Real& inner, const Real& outer);

/// `3/2` for a rational, round-trip digits for a double, up to 25 digits if precise, or a term's
/// formula.
std::string to_string(const Real& a);
/// A number to at most this many significant digits, without trailing zeros.
std::string rounded_text(const Real& a, int digits);
/// Such as `root of x^2 - 2 in [1, 3/2]`, for a number that the solver gave so. Otherwise empty.
std::string as_root(const Real& a);
/// The fraction with the least denominator within the rounding error of `a`, if that is short
/// enough to be no accident. Recovers a rational that was computed inexactly.
std::optional<Real> recognise_fraction(const Real& a);
/// The first `count` convergents of the continued fraction of `a`, coarsest first.
Vector convergents(const Real& a, int count);

}  // namespace sgdcheck
