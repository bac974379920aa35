#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include <sgdcheck/optimizers/mixture/labels.hpp>
#include <sgdcheck/optimizers/mixture/rows.hpp>

namespace sgdcheck {
namespace {

using namespace mixture;
using Centres = std::vector<Eigen::RowVectorXd>;

constexpr int most_iterations = 100;
/// Lloyd's iteration stops once the centres' squared shift is this share of the mean variance.
constexpr double tolerance = 1e-4;

// Of a few candidates, drawn in proportion to their squared distance from the centres so far, the
// next centre is the one that leaves the least sum of squares.
Centres plus_plus_centres(const Rows& x, std::size_t clusters, std::mt19937_64& random) {
  Centres centres{x.row(std::uniform_int_distribution<Index>(0, x.rows() - 1)(random))};
  Eigen::ArrayXd nearest(x.rows());
  Eigen::ArrayXd squares(x.rows());
  std::vector<double> cumulative(x.rows());
  squared_distances(x, centres.front(), nearest);
  const int candidates = 2 + static_cast<int>(std::log(static_cast<double>(clusters)));
  while (centres.size() < clusters && nearest.sum() > 0) {
    std::partial_sum(nearest.begin(), nearest.end(), cumulative.begin());
    std::uniform_real_distribution<double> level(0, cumulative.back());
    Index best = 0;
    double least = HUGE_VAL;
    for (int i = 0; i < candidates; ++i) {
      const Index candidate =
          std::upper_bound(cumulative.begin(), cumulative.end() - 1, level(random)) -
          cumulative.begin();
      squared_distances(x, x.row(candidate), squares);
      if (const double sum = squares.min(nearest).sum(); sum < least) {
        least = sum;
        best = candidate;
      }
    }
    squared_distances(x, centres.emplace_back(x.row(best)), squares);
    nearest = nearest.min(squares);
  }
  return centres;
}

struct Partition {
  Labels labels;
  double sum_of_squares = HUGE_VAL;
};

Partition nearest_centres(const Rows& x, const Centres& centres) {
  Partition partition{Labels(x.rows()), 0};
  Eigen::ArrayXXd squares(block, centres.size());
  Eigen::ArrayXd nearest;
  for (Index first = 0; first < x.rows(); first += block) {
    const Index rows = std::min(block, x.rows() - first);
    nearest.setConstant(rows, HUGE_VAL);
    for (Index c = 0; c < squares.cols(); ++c) {
      squared_distances(x.middleRows(first, rows), centres[c], squares.col(c).head(rows));
      nearest = nearest.min(squares.col(c).head(rows));
    }
    for (Index i = 0; i < rows; ++i) {
      int label = 0;
      // No early exit, since that branch would be unpredictable.
      for (auto c = static_cast<int>(squares.cols()); c-- > 0;) {
        label = squares(i, c) <= nearest[i] ? c : label;
      }
      partition.labels[first + i] = label;
    }
    partition.sum_of_squares += nearest.sum();
  }
  return partition;
}

/// Moves each centre to the mean of its points, if it has any. Gives the sum of squared shifts.
double recentre(const Rows& x, const Labels& labels, Centres& centres) {
  const auto count = static_cast<Index>(centres.size());
  Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(count, x.cols());
  Eigen::ArrayXd sizes = Eigen::ArrayXd::Zero(count);
  for (Index i = 0; i < x.rows(); ++i) {
    for (Index j = 0; j < x.cols(); ++j) {
      sums(labels[i], j) += x(i, j);
    }
    ++sizes[labels[i]];
  }
  double shift = 0;
  for (Index c = 0; c < count; ++c) {
    if (sizes[c] > 0) {
      shift += (sums.row(c) / sizes[c] - centres[c]).squaredNorm();
      centres[c] = sums.row(c) / sizes[c];
    }
  }
  return shift;
}

}  // namespace

Labels k_means(const Samples& points, std::size_t clusters, std::size_t starts,
               std::uint64_t seed) {
  const Rows x = rows_of(points);
  const double settled = tolerance * variances(x).mean();
  std::mt19937_64 random(seed);
  Partition best;
  for (std::size_t start = 0; start < starts; ++start) {
    Centres centres = plus_plus_centres(x, clusters, random);
    Partition partition = nearest_centres(x, centres);
    for (int i = 0; i < most_iterations && recentre(x, partition.labels, centres) > settled; ++i) {
      partition = nearest_centres(x, centres);
    }
    if (partition.sum_of_squares < best.sum_of_squares) {
      best = std::move(partition);
    }
  }
  return best.labels;
}

}  // namespace sgdcheck
