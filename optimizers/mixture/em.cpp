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

/// What is added to every variance. The other terms serve a coordinate in which all points agree.
Eigen::ArrayXd least_variances(const Rows& x) {
  return ridge * variances(x) + (ridge * x.row(0).transpose().array()).square() +
         std::numeric_limits<double>::min();
}

/// The M step for one component.
Component weighted_moments(const Rows& x, const Eigen::Ref<const Eigen::VectorXd>& responsibility,
                           const Eigen::ArrayXd& least_variance) {
  const double size = responsibility.sum();
  const Eigen::RowVectorXd mean = responsibility.transpose() * x / size;
  MatrixXd lower = MatrixXd::Zero(x.cols(), x.cols());
  MatrixXd deviations(block, x.cols());
  Eigen::VectorXd weighted(block);
  for (Index first = 0; first < x.rows(); first += block) {
    const Index rows = std::min(block, x.rows() - first);
    for (Index j = 0; j < x.cols(); ++j) {
      deviations.col(j).head(rows) = x.col(j).segment(first, rows).array() - mean[j];
      weighted = deviations.col(j).head(rows).cwiseProduct(responsibility.segment(first, rows));
      for (Index k = 0; k <= j; ++k) {
        lower(j, k) += weighted.dot(deviations.col(k).head(rows));
      }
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

/// Sets `result` to log(weight · density) at each point.
void log_joint(const Rows& x, const Component& component, Eigen::Ref<Eigen::VectorXd> result) {
  const Index d = x.cols();
  const Eigen::Map<const Eigen::RowVectorXd> mean(component.mean.data(), d);
  const Eigen::LLT<MatrixXd> cholesky(Rows(component.covariance.data(), d, d));
  if (cholesky.info() != Eigen::Success) {
    throw std::runtime_error("a cluster's covariance is not positive definite");
  }
  const double peak = std::log(component.weight) -
                      cholesky.matrixLLT().diagonal().array().log().sum() -
                      static_cast<double>(d) * std::log(2 * std::numbers::pi) / 2;
  const MatrixXd upper = cholesky.matrixU();
  MatrixXd whitened(block, d);
  for (Index first = 0; first < x.rows(); first += block) {
    const Index rows = std::min(block, x.rows() - first);
    auto part = result.segment(first, rows).array();
    part = peak;
    // Forward substitution, by whole columns.
    for (Index j = 0; j < d; ++j) {
      auto column = whitened.col(j).head(rows);
      column = x.col(j).segment(first, rows).array() - mean[j];
      column.noalias() -= whitened.topLeftCorner(rows, j) * upper.col(j).head(j);
      column *= 1 / upper(j, j);
      part -= 0.5 * column.array().square();
    }
  }
}

/// Of numbers from 1 to 2³¹, of which a product of 32 cannot overflow.
double sum_of_logs(const Eigen::ArrayXd& values) {
  constexpr Index factors = 32;
  double sum = 0;
  for (Index first = 0; first < values.size(); first += factors) {
    sum += std::log(values.segment(first, std::min(factors, values.size() - first)).prod());
  }
  return sum;
}

/// The E step: sets the responsibilities, the labels and the likelihood.
void expect(const Rows& x, Mixture& fit, MatrixXd& shares) {
  shares.resize(x.rows(), std::ssize(fit.components));
  Eigen::ArrayXd top = Eigen::ArrayXd::Constant(x.rows(), -HUGE_VAL);
  for (Index c = 0; c < shares.cols(); ++c) {
    log_joint(x, fit.components[c], shares.col(c));
    top = top.max(shares.col(c).array());
  }
  Eigen::ArrayXd total = Eigen::ArrayXd::Zero(x.rows());
  std::vector<Index> near(x.rows());
  Eigen::ArrayXd logs(x.rows());
  for (Index c = shares.cols(); c-- > 0;) {
    // The points that count are listed first, since a branch on each would be unpredictable.
    Index count = 0;
    for (Index i = 0; i < x.rows(); ++i) {
      const double log_share = shares(i, c) - top[i];
      near[count] = i;
      logs[count] = log_share;
      count += static_cast<Index>(log_share >= least_log_responsibility);
    }
    shares.col(c).setZero();
    for (Index k = 0; k < count; ++k) {
      int& label = fit.labels[near[k]];
      label += static_cast<int>(logs[k] >= 0) * (static_cast<int>(c) - label);
      shares(near[k], c) = std::exp(logs[k]);
    }
    total += shares.col(c).array();
  }
  fit.log_likelihood = (top.sum() + sum_of_logs(total)) / static_cast<double>(x.rows());
  total = total.inverse();
  shares.array().colwise() *= total;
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
    expect(x, fit, responsibilities);
    fit.converged = std::abs(fit.log_likelihood - before) < settings.tolerance;
    if (fit.converged || fit.iterations == settings.most_iterations) {
      return fit;
    }
  }
}

}  // namespace sgdcheck
