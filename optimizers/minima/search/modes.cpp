#include <algorithm>

#include <Eigen/Eigenvalues>

#include <sgdcheck/optimizers/minima/search/points.hpp>

namespace sgdcheck::minima {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;

// Jacobi's method with a relative threshold (Demmel and Veselić, 1992). Returns the eigenvectors.
MatrixXd rotate_to_diagonal(MatrixXd& a) {
  constexpr int most_sweeps = 12;
  MatrixXd basis = MatrixXd::Identity(a.rows(), a.rows());
  bool has_rotated = true;
  for (int sweep = 0; has_rotated && sweep < most_sweeps; ++sweep) {
    has_rotated = false;
    for (Index p = 0; p < a.rows(); ++p) {
      for (Index q = p + 1; q < a.rows(); ++q) {
        Eigen::JacobiRotation<double> rotation;
        if (std::abs(a(p, q)) > 1e-15 * std::sqrt(std::abs(a(p, p) * a(q, q))) &&
            rotation.makeJacobi(a, p, q)) {
          a.applyOnTheLeft(p, q, rotation.adjoint());
          a.applyOnTheRight(p, q, rotation);
          a(p, q) = a(q, p) = 0;
          basis.applyOnTheRight(p, q, rotation);
          has_rotated = true;
        }
      }
    }
  }
  return basis;
}

std::vector<Mode> sorted(const Eigen::VectorXd& values, const MatrixXd& basis) {
  std::vector<Mode> modes;
  modes.reserve(values.size());
  for (Index i = 0; i < values.size(); ++i) {
    modes.push_back({values[i], Point(basis.col(i).begin(), basis.col(i).end())});
  }
  std::ranges::stable_sort(modes, {}, &Mode::value);
  return modes;
}

}  // namespace

std::vector<Mode> modes_of(const Square& symmetric) {
  const auto size = static_cast<Index>(std::lround(std::sqrt(symmetric.size())));
  MatrixXd a = Eigen::Map<const MatrixXd>(symmetric.data(), size, size);
  // QR is several times faster, but its errors are relative to the largest eigenvalue.
  if (a.diagonal().cwiseAbs().minCoeff() > 1e-6 * a.cwiseAbs().maxCoeff()) {
    const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(a);
    return sorted(solver.eigenvalues(), solver.eigenvectors());
  }
  const MatrixXd basis = rotate_to_diagonal(a);
  return sorted(a.diagonal(), basis);
}

}  // namespace sgdcheck::minima
