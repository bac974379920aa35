#include <sgdcheck/optimizers/mixture/em.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <stdexcept>

#include <Eigen/Cholesky>

#include <sgdcheck/optimizers/mixture/rows.hpp>

namespace sgdcheck {
namespace {

using namespace mixture;
using Eigen::MatrixXd;

constexpr double ridge = 1e-12;
/// A smaller responsibility counts as 0, which saves most of the work where clusters are apart.
constexpr double least_log_responsibility = -40;
/// Rows are taken in blocks that stay in the cache.
constexpr Index block = 256;

/// What is added to every variance. The other terms serve a coordinate in which all points agree.
Eigen::ArrayXd least_variances(const Rows& x) {
  return ridge * variances(x) + (ridge * x.row(0).transpose().array()).square() +
         std::numeric_limits<double>::min();
}

/// The M step for one component.
Component weighted_moments(const Rows& x, const Eigen::VectorXd& responsibility,
                           const Eigen::ArrayXd& least_variance) {
  const double size = responsibility.sum();
  const Eigen::RowVectorXd mean = responsibility.transpose().lazyProduct(x) / size;
  MatrixXd lower = MatrixXd::Zero(x.cols(), x.cols());
  MatrixXd deviations(block, x.cols());
  for (Index i = 0; i < x.rows();) {
    Index filled = 0;
    for (; i < x.rows() && filled < block; ++i) {
      if (responsibility[i] > 0) {
        deviations.row(filled++) = std::sqrt(responsibility[i]) * (x.row(i) - mean);
      }
    }
    if (filled > 0) {
      lower.selfadjointView<Eigen::Lower>().rankUpdate(deviations.topRows(filled).transpose());
    }
  }
  lower /= size;
  lower.diagonal().array() = (1 + ridge) * lower.diagonal().array() + least_variance;
  const MatrixXd covariance = lower.selfadjointView<Eigen::Lower>();
  return {size / static_cast<double>(x.rows()),
          {mean.begin(), mean.end()},
          {covariance.data(), covariance.data() + covariance.size()}};
}

std::vector<Component> maximise(const Rows& x, const MatrixXd& responsibilities,
                                const Eigen::ArrayXd& least_variance) {
  std::vector<Component> components;
  for (Index c = 0; c < responsibilities.cols(); ++c) {
    if (responsibilities.col(c).sum() > 0) {
      components.push_back(weighted_moments(x, responsibilities.col(c), least_variance));
    }
  }
  return components;
}

/// log(weight · density) at each point.
Eigen::VectorXd log_joint(const Rows& x, const Component& component) {
  const Index d = x.cols();
  const Eigen::Map<const Eigen::RowVectorXd> mean(component.mean.data(), d);
  const Eigen::LLT<MatrixXd> cholesky(Rows(component.covariance.data(), d, d));
  if (cholesky.info() != Eigen::Success) {
    throw std::runtime_error("a cluster's covariance is not positive definite");
  }
  const double peak = std::log(component.weight) -
                      cholesky.matrixLLT().diagonal().array().log().sum() -
                      static_cast<double>(d) * std::log(2 * std::numbers::pi) / 2;
  Eigen::VectorXd result(x.rows());
  MatrixXd whitened;
  for (Index first = 0; first < x.rows(); first += block) {
    const Index rows = std::min(block, x.rows() - first);
    whitened = x.middleRows(first, rows).rowwise() - mean;
    cholesky.matrixU().solveInPlace<Eigen::OnTheRight>(whitened);
    result.segment(first, rows) = peak - whitened.rowwise().squaredNorm().array() / 2;
  }
  return result;
}

/// The E step: gives the responsibilities, and sets the labels and the likelihood.
MatrixXd expect(const Rows& x, Mixture& fit) {
  MatrixXd shares(x.rows(), fit.components.size());
  for (Index c = 0; c < shares.cols(); ++c) {
    shares.col(c) = log_joint(x, fit.components[c]);
  }
  double sum = 0;
  for (Index i = 0; i < x.rows(); ++i) {
    const double top = shares.row(i).maxCoeff(&fit.labels[i]);
    for (double& share : shares.row(i)) {
      share = share - top < least_log_responsibility ? 0 : std::exp(share - top);
    }
    const double total = shares.row(i).sum();
    shares.row(i) *= 1 / total;
    sum += top + std::log(total);
  }
  fit.log_likelihood = sum / static_cast<double>(x.rows());
  return shares;
}

}  // namespace

Mixture fit_mixture(const Samples& points, const Labels& start, const EmSettings& settings) {
  if (start.empty() || start.size() != points.size() || std::ranges::min(start) < 0) {
    throw std::invalid_argument("a mixture needs points, and a cluster to start from for each");
  }
  const Rows x = rows_of(points);
  const Eigen::ArrayXd least_variance = least_variances(x);
  MatrixXd responsibilities = MatrixXd::Zero(x.rows(), std::ranges::max(start) + 1);
  for (Index i = 0; i < x.rows(); ++i) {
    responsibilities(i, start[i]) = 1;
  }
  Mixture fit{.labels = start, .log_likelihood = -HUGE_VAL};
  for (;; ++fit.iterations) {
    const double before = fit.log_likelihood;
    fit.components = maximise(x, responsibilities, least_variance);
    responsibilities = expect(x, fit);
    fit.converged = std::abs(fit.log_likelihood - before) < settings.tolerance;
    if (fit.converged || fit.iterations == settings.most_iterations) {
      return fit;
    }
  }
}

}  // namespace sgdcheck
