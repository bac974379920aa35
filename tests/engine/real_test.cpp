#include <sgdcheck/engine/numbers/real.hpp>

#include <random>

#include <gtest/gtest.h>

#include <sgdcheck/engine/claims/statement.hpp>
#include <sgdcheck/engine/numbers/precision.hpp>

namespace sgdcheck {
namespace {

static_assert(!std::is_constructible_v<Real, double>, "0.1 must not pass for 1/10");
static_assert(!std::is_constructible_v<bool, decltype(Real() < Real())>);

TEST(Real, RationalsStayExact) {
  EXPECT_EQ(to_string(ratio(1, 3) + ratio(1, 6)), "1/2");
  EXPECT_EQ(to_string(pow(ratio(-2, 3), -3)), "-27/8");
  EXPECT_EQ(to_string(sqrt(ratio(9, 4))), "3/2");
  EXPECT_EQ(to_string(pow(Real(0), 0)), "1");
  EXPECT_EQ(to_string(Real(94'906'267) * 94'906'267), "9007199515875289");  // Just past 2^53.
}

TEST(Real, ParsesDecimalsExactly) {
  EXPECT_EQ(to_string(Real::parse("0.1")), "1/10");
  EXPECT_EQ(to_string(Real::parse("-1e-3")), "-1/1000");
  EXPECT_EQ(to_string(Real::parse("010")), "10");
  EXPECT_EQ(to_string(Real::parse(".5/3")), "1/6");
  for (const char* bad : {"", ".", "1/0", "1,5", "nan", "1e", "1e99999", "1/2/3"}) {
    EXPECT_THROW(Real::parse(bad), std::invalid_argument) << bad;
  }
}

TEST(Real, UndefinedValuesPropagate) {
  for (const Arithmetic arithmetic :
       {Arithmetic::exact, Arithmetic::precise, Arithmetic::floating}) {
    const Real zero = Real(0).in(arithmetic);
    for (const Real& bad : {1 / zero, sqrt(zero - 1), log(zero), pow(zero - 2, ratio(1, 2))}) {
      EXPECT_EQ(compare(max(0 * bad, 1), 1), Order::undefined);
    }
  }
}

TEST(Real, CancellationIsATieInDoublesAndDecidedInHighPrecision) {
  const auto compared = [](Arithmetic arithmetic) {
    const Real tiny = Real::parse("1e-30").in(arithmetic);
    return compare((1 + tiny) - 1, tiny / 2);
  };
  EXPECT_EQ(compared(Arithmetic::floating), Order::tied);
  EXPECT_EQ(compared(Arithmetic::precise), Order::greater);
  EXPECT_EQ(compare(square(sqrt(Real(2))), 2), Order::tied);
}

TEST(Real, UnderflowIsNotZero) {
  const Real tiny = Real::floating(1e-200);
  EXPECT_EQ(compare(tiny * tiny, 0), Order::tied);
}

TEST(Real, ErrorBoundsContainTheExactValue) {
  std::mt19937 random(1);  // NOLINT(cert-*)
  for (int trial = 0; trial < 300; ++trial) {
    Real exact = 1;
    Real rounded = Real::floating(1);
    for (int step = 0; step < 20; ++step) {
      const Real operand =
          ratio(static_cast<int>(random() % 1999) - 999, 1 + static_cast<int>(random() % 999));
      const auto op = static_cast<Op>(static_cast<unsigned>(Op::add) + random() % 4);
      exact = apply(op, std::span<const Real>(Vector{exact, operand}));
      rounded = apply(op, std::span<const Real>(Vector{rounded, operand}));
    }
    EXPECT_NE(compare(exact, rounded), Order::less);
    EXPECT_NE(compare(exact, rounded), Order::greater);
  }
}

TEST(Real, AnUndecidedBranchEnclosesBothSides) {
  const Real either = select(square(sqrt(Real(2))) == 2, 1, 3);
  EXPECT_EQ(compare(either, 1), Order::tied);
  EXPECT_EQ(compare(either, 3), Order::tied);
  EXPECT_EQ(compare(either, 4), Order::less);
  EXPECT_EQ(compare(select(square(sqrt(Real(2))) == 2, 1, ratio(1, 0)), 4), Order::unresolved);
}

TEST(Real, AlgebraSettlesEqualRoots) {
  const WithPrecision algebra({.algebraic_work = 1'000'000'000});
  const Real sum = sqrt(Real(2)) + sqrt(Real(3));
  EXPECT_EQ(compare(sum, sqrt(5 + 2 * sqrt(Real(6)))), Order::equal);
  EXPECT_TRUE(pow(pow(Real(5), ratio(-2, 3)), -3).is(25));
  EXPECT_EQ(compare(1 / (square(sqrt(Real(2))) - 2), 0), Order::undefined);
}

TEST(Real, ARoundedNumberNeverPrintsAsAnInteger) {
  EXPECT_EQ(to_string(exp(Real::parse("1e-400"))), "1.000000000000000000000000");
  EXPECT_EQ(rounded_text(1000, 6), "1000");
  EXPECT_EQ(rounded_text(91'380, 6), "91380");
  EXPECT_EQ(rounded_text(Real::parse("-2.5e-400"), 6), "-2.5e-400");
  EXPECT_EQ(rounded_text(0, 6), "0");
}

TEST(Real, RecognisesFractionsButNotIrrationals) {
  const Real rounded = ratio(22, 7).in(Arithmetic::precise) / 3 + ratio(1, 5);
  EXPECT_EQ(to_string(recognise_fraction(rounded).value_or(0)), "131/105");
  EXPECT_FALSE(recognise_fraction(pi()));
  EXPECT_FALSE(recognise_fraction(pi().in(Arithmetic::floating)));
}

TEST(Real, PrintsAllDigitsAndTerms) {
  EXPECT_EQ(to_string(Real::floating(1 + 1e-9)), "1.000000001");
  const Real x = Real::variable("x");
  EXPECT_EQ(to_string(2 / (x + ratio(1, 2)) - (x - 1) * pow(-x, 3)),
            "2/(x + 1/2) - (x - 1)*(-x)^3");
}

}  // namespace
}  // namespace sgdcheck
