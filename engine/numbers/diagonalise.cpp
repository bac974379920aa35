#include <numeric>

#include <Eigen/Eigenvalues>

#include <sgdcheck/engine/numbers/eigen_bridge.hpp>

namespace sgdcheck {
namespace {

/// Jacobi's method converges quadratically, and so takes a dozen at the highest precision.
constexpr int most_sweeps = 50;

// The solver is backward stable: it is exact for a matrix within a few roundings of the input, and
// by Weyl's inequality no eigenvalue moves further. The basis is that matrix's, so it may be far
// from the input's where eigenvalues are close; functions of the matrix are not affected.
Spectral in_doubles(const Matrix& a) {
  double error = 0;
  double size = 0;
  for (const Real& entry : a.entries()) {
    const Floating number = Representation::floating(entry);
    error += Floating::rounded(number.value, number.error, 16).error;
    size += number.size();
  }
  const Eigen::SelfAdjointEigenSolver<Dense<double>> solver(
      to_dense(a, [](const Real& entry) { return entry.to_double(); }));
  const auto with_error = [&](double bound) {
    return [&solver, bound](double value) {
      return Real::floating(value, solver.info() == Eigen::Success ? bound : HUGE_VAL);
    };
  };
  return {from_dense<double>(solver.eigenvalues(), with_error(error)).entries(),
          from_dense(solver.eigenvectors(), with_error(size > 0 ? error / size : error))};
}

/// Turns columns p and q by the angle with this cosine and sine.
void rotate(Matrix& m, std::size_t p, std::size_t q, const Real& c, const Real& s) {
  for (std::size_t i = 0; i < m.rows(); ++i) {
    const Real first = m(i, p);
    m(i, p) = c * first - s * m(i, q);
    m(i, q) = s * first + c * m(i, q);
  }
}

/// Jacobi's method (Golub and Van Loan, Matrix Computations, Section 8.5). The tangents are points,
/// so the result encloses an exactly orthogonal Q, and `b` ends as an enclosure of QᵀbQ.
Matrix jacobi_basis(Matrix& b) {
  Matrix basis = Matrix::identity(b.rows());
  bool has_turned = true;
  for (int sweep = 0; sweep < most_sweeps && has_turned; ++sweep) {
    has_turned = false;
    for (std::size_t p = 0; p < b.rows(); ++p) {
      for (std::size_t q = p + 1; q < b.rows(); ++q) {
        if (!is_apart(compare(b(p, q), 0))) {
          continue;
        }
        const Real tau = recentred((b(q, q) - b(p, p)) / (2 * recentred(b(p, q))));
        const Real t = recentred((compare(tau, 0) == Order::less ? -1 : 1) /
                                 (abs(tau) + sqrt(1 + square(tau))));
        const Real c = 1 / sqrt(1 + square(t));
        rotate(b, p, q, c, t * c);
        b = transpose(b);
        rotate(b, p, q, c, t * c);
        rotate(basis, p, q, c, t * c);
        has_turned = true;
      }
    }
  }
  return basis;
}

Real widened(const Real& x, const Real& radius) {
  return radius.is(0) ? x : x + recentred(0, radius);
}

Spectral enclosed(Matrix b) {
  const Matrix basis = jacobi_basis(b);
  const std::size_t size = b.rows();
  Vector centres(size);
  for (std::size_t i = 0; i < size; ++i) {
    centres[i] = b(i, i).is_exact() ? b(i, i) : recentred(b(i, i));
  }
  std::vector<std::size_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](std::size_t i, std::size_t j) {
    return compare(centres[i], centres[j]) == Order::less;
  });
  // By Weyl's inequality each eigenvalue is this close to its centre. By the theorem of Davis and
  // Kahan, the sine of a vector's angle to its eigenvector is at most this over the gap.
  const Real residual = frobenius_norm(b - Matrix::diagonal(centres));
  Spectral result{Vector(size), basis};
  for (std::size_t k = 0; k < size; ++k) {
    const Real& centre = centres[order[k]];
    Real distance;
    for (const std::size_t other : order) {
      if (other != order[k] && !residual.is(0)) {
        const Real gap = abs(centres[other] - centre) - residual;
        distance = max(distance, compare(gap, 0) == Order::greater ? 2 * residual / gap : 2);
      }
    }
    result.values[k] = widened(centre, residual);
    for (std::size_t i = 0; i < size; ++i) {
      result.basis(i, k) = widened(basis(i, order[k]), distance);
    }
  }
  return result;
}

}  // namespace

Spectral diagonalise(const Matrix& symmetric) {
  return arithmetic_of(symmetric) == Arithmetic::floating ? in_doubles(symmetric)
                                                          : enclosed(symmetric);
}

Real operator_norm(const Matrix& a) {
  return sqrt_of_nonnegative(diagonalise(transpose(a) * a).values.back());
}

}  // namespace sgdcheck
