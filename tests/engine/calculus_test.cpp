#include <gtest/gtest.h>

#include <sgdcheck/engine/evidence/judge.hpp>
#include <sgdcheck/engine/numbers/derivatives.hpp>
#include <sgdcheck/engine/numbers/root.hpp>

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
    for (const Statement& identity :
         {equal(inverse(a), ratio(1, 3) * Matrix{{2, -1}, {-1, 2}}),
          equal(diagonalise(a).values, {1, 3}), equal(diagonalise(a).matrix(), a),
          operator_norm(a * Matrix{{1, 0}, {0, 0}}) == sqrt(Real(5))}) {
      EXPECT_GE(digits_of_identities(identity, {}), arithmetic == Arithmetic::floating ? 12 : 290);
    }
  }
}

TEST(Matrices, EncloseTheSpectrumOfEveryMatrixInTheirIntervals) {
  const Matrix turn = ratio(1, 3) * Matrix{{1, 2, 2}, {2, 1, -2}, {2, -2, 1}};
  const Spectral truth{{-1, ratio(1, 1000), 5}, turn};
  const Real shift = Real::parse("1e-9");
  const Matrix blurred(3, 3, [&](std::size_t i, std::size_t j) {
    return recentred(truth.matrix()(i, j) + (i + j) * shift, 5 * shift);
  });
  const Spectral found = diagonalise(blurred);
  for (std::size_t k = 0; k < 3; ++k) {
    EXPECT_TRUE(lies_inside(truth.values[k], found.values[k]));
    EXPECT_GE(agreeing_digits(truth.values[k], found.values[k]), 2);
    for (std::size_t i = 0; i < 3; ++i) {
      EXPECT_TRUE(lies_inside(abs(turn(i, k)), abs(found.basis(i, k))));
    }
  }
}

std::optional<Vector> root_near(const Vector& guess,
                                const std::function<Vector(const Vector&)>& g) {
  const SmoothMap map(guess.size(), g);
  return enclose_root({map, [&](const Vector& x) { return map.jacobian(x); }}, guess);
}

TEST(Roots, AreEnclosedWhereTheyExist) {
  const auto circle_and_line = [](const Vector& p) -> Vector {
    return {squared_norm(p) - 1, p[0] - p[1]};
  };
  const Real x = root_near({1, ratio(1, 2)}, circle_and_line).value_or(Vector{0}).front();
  EXPECT_GE(agreeing_digits(x, sqrt(ratio(1, 2))), 290);
  EXPECT_EQ(compare(x, sqrt(ratio(1, 2))), Order::tied);
}

TEST(Roots, AreNotClaimedOfANearMiss) {
  EXPECT_FALSE(root_near({sqrt(Real(2))}, [](const Vector& x) -> Vector {
    return {square(square(x[0]) - 2) + Real::parse("1e-1000")};
  }));
}

TEST(Matrices, KnowWhenTheyAreSingular) {
  const Matrix singular{{1, 2}, {2, 4}};
  EXPECT_EQ(rank(singular), 1);
  EXPECT_EQ(compare(inverse(singular)(0, 0), 0), Order::undefined);
  EXPECT_THROW(singular * Vector(3), std::invalid_argument);
}

}  // namespace
}  // namespace sgdcheck
