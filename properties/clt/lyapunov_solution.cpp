#include <sgdcheck/fixtures/eigenbasis.hpp>
#include <sgdcheck/fixtures/matrices.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>

namespace sgdcheck {
namespace {

/// X ↦ AX + XA as a matrix on the entries of X, row after row.
Matrix lyapunov_operator(const Matrix& A) {
  const std::size_t d = A.rows();
  return {d * d, d * d, [&](std::size_t row, std::size_t column) {
            const Real from_left = row % d == column % d ? A(row / d, column / d) : 0;
            const Real from_right = row / d == column / d ? A(column % d, row % d) : 0;
            return from_left + from_right;
          }};
}

struct Equation {
  Spectral A;
  Matrix S;
};

Equation draw_equation(Case& draw) {
  const std::size_t d = draw.size("d", 1, 3);
  const Spectral A = positive_definite(draw, d, 8);
  const std::size_t rank = draw.size("rank", 1, d);
  const Matrix G = noise_factor(draw, d, rank);
  const Matrix S = G * transpose(G);
  draw.must_see("A and S do not commute", !equal(A.matrix() * S, S * A.matrix()));
  draw.must_see("singular S", fact(rank < d));
  draw.must_see("condition number above 1e7", A.values.back() > 10'000'000 * A.values.front());
  return {A, S};
}

Statement solves_exactly(Case& draw, Context& use) {
  const auto [spectral, S] = draw_equation(draw);
  const Matrix A = spectral.matrix();
  const Matrix Sigma = entrywise(use(theory::sgd_covariance), spectral, S);
  const Matrix system = lyapunov_operator(A);
  return equal(A * Sigma + Sigma * A, S).named("the equation") &&
         fact(rank(system) == system.rows()).named("uniqueness") &&
         equal(Sigma.entries(), inverse(system) * S.entries()).named("Gaussian elimination");
}

const Registered solution{{
    .id = "clt/lyapunov-solution",
    .source = bonnerjee_han_wu("(B.8)"),
    .statement = "the matrix Sigma with entries S_ij/(lambda_i + lambda_j) in the eigenbasis of A "
                 "is the only solution of A*Sigma + Sigma*A = S",
    .check = solves_exactly,
}};

Statement solves_in_doubles(Case& draw, Context& use) {
  const auto [spectral, S] = draw_equation(draw);
  const Matrix A = spectral.matrix();
  const Matrix Sigma = entrywise(use(theory::sgd_covariance), diagonalise(A), S);
  return equal(Sigma.entries(), inverse(lyapunov_operator(A)) * S.entries());
}

const Registered computed_basis{{
    .id = "clt/lyapunov-solution/computed-basis",
    .source = bonnerjee_han_wu("(B.8)"),
    .statement = "the formula for Sigma agrees with Gaussian elimination when the eigenbasis of A "
                 "is computed numerically",
    .evidence = Evidence::numeric,
    .cases = 50,
    .check = solves_in_doubles,
}};

}  // namespace
}  // namespace sgdcheck
