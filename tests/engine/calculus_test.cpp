#include <gtest/gtest.h>

#include <sgdcheck/engine/claims/statement.hpp>
#include <sgdcheck/engine/numbers/derivatives.hpp>

namespace sgdcheck {
namespace {

TEST(Derivatives, AgreeWithCentralDifferencesInHighPrecision) {
  const SmoothFunction f(2, [](const Vector& p) {
    const Real& x = p[0];
    const Real& y = p[1];
    return sin(x * y) * exp(x) / (1 + square(y)) - pow(x, y) + atan(y) * log(x) + tanh(cos(x)) +
           sqrt(x + y) * abs(y - 3) + min(x, y) * max(-x, y) + select(x < y, x * x, y);
  });
  const Real h = Real::parse("1e-60");
  for (const Vector& x : {Vector{ratio(7, 10), ratio(13, 10)}, Vector{2, ratio(1, 3)}}) {
    for (std::size_t i = 0; i < 2; ++i) {
      const Vector up = x + h * unit_vector(2, i);
      const Vector down = x - h * unit_vector(2, i);
      EXPECT_TRUE(holds(abs((f(up) - f(down)) / (2 * h) - f.gradient(x)[i]) < h));
      EXPECT_TRUE(
          holds(norm(1 / (2 * h) * (f.gradient(up) - f.gradient(down)) - f.hessian(x).row(i)) < h));
    }
  }
}

TEST(Derivatives, IgnoreTheBranchNotTaken) {
  const SmoothFunction f(1, [](const Vector& x) { return select(x[0] > 0, sqrt(x[0]), 3 * x[0]); });
  EXPECT_TRUE(f.gradient({-1})[0].is(3));
}

TEST(Tape, MergesEqualSubterms) {
  const Vector x = variables("x", 1);
  const Tape tape(x, {exp(x[0] / 3) + exp(x[0] / 3)});
  EXPECT_EQ(tape.steps().size(), 5);
  EXPECT_TRUE(tape({0})[0].is(2));
}

TEST(Matrices, InvertAndDiagonaliseInEveryArithmetic) {
  for (const Arithmetic arithmetic :
       {Arithmetic::exact, Arithmetic::precise, Arithmetic::floating}) {
    const Matrix a = Real(1).in(arithmetic)*Matrix{{2, 1}, {1, 2}};
    EXPECT_TRUE(holds(equal(inverse(a), ratio(1, 3) * Matrix{{2, -1}, {-1, 2}})));
    EXPECT_TRUE(holds(equal(diagonalise(a).values, {1, 3})));
    EXPECT_TRUE(holds(equal(diagonalise(a).matrix(), a)));
    EXPECT_TRUE(holds(operator_norm(a * Matrix{{1, 0}, {0, 0}}) == sqrt(Real(5))));
  }
}

TEST(Matrices, KnowWhenTheyAreSingular) {
  const Matrix singular{{1, 2}, {2, 4}};
  EXPECT_EQ(rank(singular), 1);
  EXPECT_EQ(compare(inverse(singular)(0, 0), 0), Order::undefined);
  EXPECT_THROW(singular * Vector(3), std::invalid_argument);
}

}  // namespace
}  // namespace sgdcheck
