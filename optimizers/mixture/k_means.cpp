#include <cmath>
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
  Eigen::ArrayXd nearest;
  Eigen::ArrayXd squares;
  squared_distances(x, centres.front(), nearest);
  const int candidates = 2 + static_cast<int>(std::log(static_cast<double>(clusters)));
  while (centres.size() < clusters && nearest.sum() > 0) {
    std::discrete_distribution<Index> far_point(nearest.begin(), nearest.end());
    Index best = 0;
    double least = HUGE_VAL;
    for (int i = 0; i < candidates; ++i) {
      const Index candidate = far_point(random);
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
  Labels labels(x.rows());
  Eigen::ArrayXd nearest = Eigen::ArrayXd::Constant(x.rows(), HUGE_VAL);
  Eigen::ArrayXd squares;
  for (std::size_t c = 0; c < centres.size(); ++c) {
    squared_distances(x, centres[c], squares);
    for (Index i = 0; i < x.rows(); ++i) {
      // A product, since a branch here would be unpredictable.
      labels[i] += static_cast<int>(squares[i] < nearest[i]) * (static_cast<int>(c) - labels[i]);
    }
    nearest = nearest.min(squares);
  }
  return {std::move(labels), nearest.sum()};
}

/// Moves each centre to the mean of its points, if it has any. Gives the sum of squared shifts.
double recentre(const Rows& x, const Labels& labels, Centres& centres) {
  const auto count = static_cast<Index>(centres.size());
  Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(count, x.cols());
  Eigen::ArrayXd sizes = Eigen::ArrayXd::Zero(count);
  for (Index i = 0; i < x.rows(); ++i) {
    sums.row(labels[i]) += x.row(i);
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
