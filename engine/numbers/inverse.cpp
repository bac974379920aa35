#include <Eigen/LU>

#include <sgdcheck/engine/numbers/eigen_bridge.hpp>
// After MPFR's header, which that one includes.
#include <arb_mat.h>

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

Matrix floating_inverse(const Matrix& a) {
  const auto lu = factorised(to_dense(a, [](const Real& x) { return x.to_double(); }));
  if (!lu.isInvertible()) {
    return {a.rows(), Vector(a.entries().size(), Rep::make(Floating::unknown(NAN)))};
  }
  const Matrix guess = from_dense<double>(lu.inverse(), [](double x) { return Real::floating(x); });
  // One Newton step, in which the error bounds of `a` and of the guess reach the result.
  return guess + guess * (Matrix::identity(a.rows()) - a * guess);
}

Matrix precise_inverse(const Matrix& a) {
  const auto size = static_cast<slong>(a.rows());
  arb_mat_t balls;
  arb_mat_init(balls, size, size);
  const std::unique_ptr<arb_mat_struct, void (*)(arb_mat_struct*)> owner(balls, arb_mat_clear);
  for (slong k = 0; k < size * size; ++k) {
    arb_set(arb_mat_entry(balls, k / size, k % size), Rep::ball(a.entries()[k]).arb);
  }
  const bool is_regular = arb_mat_inv(balls, balls, precision().bits) != 0;
  return {a.rows(), a.rows(), [&](std::size_t i, std::size_t j) {
            Ball entry = Ball::unknown();
            if (is_regular) {
              arb_set(entry.arb, arb_mat_entry(balls, i, j));
            }
            return Rep::make(std::move(entry));
          }};
}

Dense<Rational> rationals(const Matrix& a) {
  return to_dense(a, [](const Real& entry) { return Rep::rational(entry); });
}

}  // namespace

Matrix inverse(const Matrix& a) {
  if (a.rows() != a.columns()) {
    throw std::invalid_argument("only a square matrix has an inverse");
  }
  switch (arithmetic_of(a)) {
    case Arithmetic::exact: {
      const auto lu = factorised(rationals(a));
      return lu.isInvertible() ? from_dense<Rational>(
                                     lu.inverse(), [](const Rational& x) { return Rep::make(x); })
                               : undefined_like(a);
    }
    case Arithmetic::floating:
      return floating_inverse(a);
    default:
      return precise_inverse(a);
  }
}

std::size_t rank(const Matrix& a) { return factorised(rationals(a)).rank(); }

}  // namespace sgdcheck
