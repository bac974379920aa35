#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include <sgdcheck/optimizers/mixture/labels.hpp>
#include <sgdcheck/optimizers/mixture/rows.hpp>

namespace sgdcheck {
namespace {

using namespace mixture;

/// Consecutive rows with one label.
struct Run {
  Index first;
  Index size;
};

/// The sum of the distances from each point, a row, to each run, a column. A pair is measured once.
Eigen::ArrayXXd total_distances(const Rows& x, const std::vector<Run>& runs) {
  Eigen::ArrayXXd totals = Eigen::ArrayXXd::Zero(x.rows(), std::ssize(runs));
  Eigen::ArrayXd distances(x.rows());
  for (Index own = 0; own < totals.cols(); ++own) {
    for (Index i = runs[own].first; i < runs[own].first + runs[own].size; ++i) {
      squared_distances(x.topRows(i), x.row(i), distances.head(i));
      distances.head(i) = distances.head(i).sqrt();
      totals.col(own).head(i) += distances.head(i);
      for (Index other = 0; other <= own; ++other) {
        const auto [first, size] = runs[other];
        totals(i, other) += distances.segment(first, std::min(size, i - first)).sum();
      }
    }
  }
  return totals;
}

/// (b − a)/max(a, b), for the point's mean distance a within its cluster and b to the nearest
/// other.
double width(const Eigen::ArrayXd& totals, Index own, const std::vector<Run>& runs) {
  if (runs[own].size == 1) {
    return 0;
  }
  const double a = totals[own] / static_cast<double>(runs[own].size - 1);
  double b = HUGE_VAL;
  for (Index other = 0; other < totals.size(); ++other) {
    if (other != own) {
      b = std::min(b, totals[other] / static_cast<double>(runs[other].size));
    }
  }
  return a == b ? 0 : (b - a) / std::max(a, b);
}

}  // namespace

double silhouette(const Samples& points, const Labels& labels, std::size_t most_points,
                  std::uint64_t seed) {
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  if (order.size() > most_points) {
    std::shuffle(order.begin(), order.end(), std::mt19937_64(seed));
    order.resize(most_points);
  }
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return labels[i]; });
  const Samples sorted = selected(points, order);
  const Rows x = rows_of(sorted);

  std::vector<Run> runs;
  for (Index i = 0; i < x.rows(); ++i) {
    if (i == 0 || labels[order[i]] != labels[order[i - 1]]) {
      runs.push_back({i, 0});
    }
    ++runs.back().size;
  }
  if (runs.size() < 2) {
    return NAN;
  }
  double sum = 0;
  const Eigen::ArrayXXd totals = total_distances(x, runs);
  for (Index own = 0; own < totals.cols(); ++own) {
    for (Index i = runs[own].first; i < runs[own].first + runs[own].size; ++i) {
      sum += width(totals.row(i), own, runs);
    }
  }
  return sum / static_cast<double>(x.rows());
}

}  // namespace sgdcheck
