// Every operation's interval, against MPFR's correctly rounded result in more digits.
#include <random>

#include <gtest/gtest.h>

#include <sgdcheck/engine/numbers/precision.hpp>
#include <sgdcheck/engine/numbers/representation.hpp>

namespace sgdcheck {
namespace {

using Rep = Representation;

constexpr int reference_bits = 4500;

void initialise(__mpfr_struct* x) { mpfr_init2(x, reference_bits); }
using Reference = Owned<__mpfr_struct, initialise, mpfr_clear>;
using Function = std::function<int(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)>;

Function of_first(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)) {
  return [=](mpfr_ptr y, mpfr_srcptr a, mpfr_srcptr /*b*/, mpfr_rnd_t way) {
    return function(y, a, way);
  };
}

struct Operation {
  const char* name;
  Op op;
  Function reference;
};

std::vector<Operation> operations() {
  return {{"negate", Op::negate, of_first(mpfr_neg)},
          {"abs", Op::abs, of_first(mpfr_abs)},
          {"sqrt", Op::sqrt, of_first(mpfr_sqrt)},
          {"exp", Op::exp, of_first(mpfr_exp)},
          {"log", Op::log, of_first(mpfr_log)},
          {"sin", Op::sin, of_first(mpfr_sin)},
          {"cos", Op::cos, of_first(mpfr_cos)},
          {"tanh", Op::tanh, of_first(mpfr_tanh)},
          {"atan", Op::atan, of_first(mpfr_atan)},
          {"add", Op::add, mpfr_add},
          {"subtract", Op::subtract, mpfr_sub},
          {"multiply", Op::multiply, mpfr_mul},
          {"divide", Op::divide, mpfr_div},
          {"power", Op::power, mpfr_pow},
          {"min", Op::min, mpfr_min},
          {"max", Op::max, mpfr_max}};
}

/// Binary fractions, which MPFR holds exactly.
class Arguments {
 public:
  Real next() {
    const Real size = magnitude();
    return between(0, 2) == 0 ? -size : size;
  }

  /// An interval with `x` at its centre or at one of its ends, or just `x`.
  Real around(const Real& x) {
    if (between(0, 1) == 0) {
      return x;
    }
    const Real radius = (between(0, 3) == 0 ? 1 : abs(x)) * two_to(between(-60, 1));
    return (x + between(-1, 1) * radius) + recentred(0, radius);
  }

 private:
  int between(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }
  static Real two_to(int exponent) { return pow(2, Real(exponent)); }

  Real magnitude() {
    switch (between(0, 7)) {
      case 0:
        return between(0, 3);
      case 1:
        return between(1, 1 << 30) * two_to(between(-1400, 1400));
      case 2:
        return 1 + between(-1, 1) * two_to(-between(1, 1400));
      case 3:
        return two_to(between(50, 1400)) + between(0, 1);
      case 4:  // Where doubles end, and where exp leaves them.
        return std::array{two_to(-1074), two_to(-1022), two_to(1023), Real(709), Real(745)}.at(
            between(0, 4));
      case 5:  // Beside a multiple of π/2.
        return between(1, 8) * Real(884'279'719'003'555) * two_to(-49);
      default:
        return between(1, 1 << 30) * two_to(between(-36, -24));
    }
  }

  std::mt19937 random_{1};  // NOLINT(cert-*)
};

/// The result rounded one way. Empty if it is infinite, which only an overflow is.
std::optional<Real> bound(const Reference& value) {
  Ball ball;
  arf_set_mpfr(arb_midref(ball.arb), value);
  return ball.is_known() ? std::optional(Rep::make(std::move(ball))) : std::nullopt;
}

struct Truth {
  bool is_defined;
  std::optional<Real> low;
  std::optional<Real> high;
};

Truth truth_of(const Operation& operation, const Vector& x) {
  std::array<Reference, 4> numbers;
  auto& [a, b, low, high] = numbers;
  EXPECT_EQ(mpfr_set_q(a, Rep::rational(x[0]).backend().data(), MPFR_RNDN), 0);
  EXPECT_EQ(mpfr_set_q(b, Rep::rational(x[1]).backend().data(), MPFR_RNDN), 0);
  mpfr_clear_flags();
  operation.reference(low, a, b, MPFR_RNDD);
  operation.reference(high, a, b, MPFR_RNDU);
  return {mpfr_nanflag_p() == 0 && mpfr_divby0_p() == 0, bound(low), bound(high)};
}

void expect_enclosed(const Real& result, const Truth& truth) {
  const WithPrecision lossless({.bits = reference_bits, .encloses_doubles = true});
  const Order with_zero = compare(result, 0);
  if (!truth.is_defined) {
    EXPECT_TRUE(with_zero == Order::undefined || with_zero == Order::unresolved);
    return;
  }
  EXPECT_NE(with_zero, Order::undefined);
  EXPECT_FALSE(truth.low && compare(result, *truth.low) == Order::less);
  EXPECT_FALSE(truth.high && compare(result, *truth.high) == Order::greater);
}

class Intervals : public testing::TestWithParam<Operation> {};
INSTANTIATE_TEST_SUITE_P(Real, Intervals, testing::ValuesIn(operations()),
                         [](const auto& test) { return test.param.name; });

TEST_P(Intervals, EncloseTheTrueValue) {
  constexpr int trials = 1500;
  const Op op = GetParam().op;
  Arguments arguments;
  std::map<std::pair<Arithmetic, int>, int> sharp{{{Arithmetic::floating, 1024}, 0},
                                                  {{Arithmetic::precise, 128}, 0},
                                                  {{Arithmetic::exact, 1024}, 0}};
  for (int trial = 0; trial < trials && !HasFailure(); ++trial) {
    const Vector x{arguments.next(), arguments.next()};
    const Vector blurred{arguments.around(x[0]), arguments.around(x[1])};
    const Truth truth = truth_of(GetParam(), x);
    for (auto& [way, count] : sharp) {
      const WithPrecision scope({.bits = way.second});
      const Vector operands{blurred[0].in(way.first), blurred[1].in(way.first)};
      const Real result = apply(op, std::span(operands).first(arity(op)));
      SCOPED_TRACE("at " + to_string(x[0].in(Arithmetic::precise)) + ", " +
                   to_string(x[1].in(Arithmetic::precise)) + " in " + std::to_string(way.second) +
                   " bits it gives " + to_string(result));
      expect_enclosed(result, truth);
      count += truth.low && agreeing_digits(result, *truth.low) >= 10 ? 1 : 0;
    }
  }
  // An interval that is always wide would pass the rest.
  for (const auto& [way, count] : sharp) {
    EXPECT_GT(count, trials / 10);
  }
}

}  // namespace
}  // namespace sgdcheck
