#include <Eigen/Eigenvalues>

#include <sgdcheck/engine/numbers/eigen_bridge.hpp>

namespace sgdcheck {
namespace {

// The solver is backward stable: it is exact for a matrix within a few roundings of the input, and
// by Weyl's inequality no eigenvalue moves further. The basis is that matrix's, so it may be far
// from the input's where eigenvalues are close; functions of the matrix are not affected.
template <class B>
Spectral diagonalise_in(const Matrix& a, B (*ball_of)(const Real&)) {
  using Value = decltype(B::value);
  decltype(B::error) error = 0;
  decltype(B::error) size = 0;
  for (const Real& entry : a.entries()) {
    const B ball = ball_of(entry);
    error += B::rounded(16 * ball.value, ball.error).error;
    size += ball.size();
  }
  const Eigen::SelfAdjointEigenSolver<Dense<Value>> solver(
      to_dense(a, [&](const Real& entry) -> Value { return ball_of(entry).value; }));
  const auto with_error = [&](const auto& bound) {
    return [&solver, bound](const Value& value) {
      return Representation::make(solver.info() == Eigen::Success ? B{value, bound}
                                                                  : B::undefined());
    };
  };
  return {from_dense<Value>(solver.eigenvalues(), with_error(error)).entries(),
          from_dense(solver.eigenvectors(), with_error(size > 0 ? error / size : error))};
}

}  // namespace

Spectral diagonalise(const Matrix& symmetric) {
  return arithmetic_of(symmetric) == Arithmetic::floating
             ? diagonalise_in(symmetric, Representation::floating)
             : diagonalise_in(symmetric, Representation::precise);
}

Real operator_norm(const Matrix& a) { return sqrt(diagonalise(transpose(a) * a).values.back()); }

}  // namespace sgdcheck
