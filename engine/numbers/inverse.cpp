#include <Eigen/LU>

#include <sgdcheck/engine/numbers/eigen_bridge.hpp>

namespace sgdcheck {
namespace {

using Rep = Representation;

template <class Scalar>
Eigen::FullPivLU<Dense<Scalar>> factorised(const Dense<Scalar>& a) {
  Eigen::FullPivLU<Dense<Scalar>> lu(a);
  lu.setThreshold(0);
  return lu;
}

Matrix undefined_like(const Matrix& a) {
  return {a.rows(), Vector(a.entries().size(), ratio(1, 0))};
}

template <class B>
Matrix inexact_inverse(const Matrix& a, B (*ball_of)(const Real&)) {
  using Value = decltype(B::value);
  const auto lu = factorised(to_dense(a, [&](const Real& x) -> Value { return ball_of(x).value; }));
  if (!lu.isInvertible()) {
    return undefined_like(a);
  }
  const Matrix guess = from_dense<Value>(lu.inverse(), [](const Value& x) {
    return Rep::make(B{x, 0});
  });
  // One Newton step, in which the error bounds of `a` and of the guess reach the result.
  return guess + guess * (Matrix::identity(a.rows()) - a * guess);
}

Dense<Rational> rationals(const Matrix& a) {
  return to_dense(a, [](const Real& entry) { return Rep::rational(entry); });
}

}  // namespace

Matrix inverse(const Matrix& a) {
  switch (arithmetic_of(a)) {
    case Arithmetic::exact: {
      const auto lu = factorised(rationals(a));
      return lu.isInvertible() ? from_dense<Rational>(
                                     lu.inverse(), [](const Rational& x) { return Rep::make(x); })
                               : undefined_like(a);
    }
    case Arithmetic::floating:
      return inexact_inverse(a, Rep::floating);
    default:
      return inexact_inverse(a, Rep::precise);
  }
}

std::size_t rank(const Matrix& a) { return factorised(rationals(a)).rank(); }

}  // namespace sgdcheck
