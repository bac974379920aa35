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

/// (b − a)/max(a, b), for the point's mean distance a within its cluster and b to the nearest
/// other.
double width(const Eigen::ArrayXd& squares, const Run& own, const std::vector<Run>& runs) {
  if (own.size == 1) {
    return 0;
  }
  const auto total = [&](const Run& run) {
    return squares.segment(run.first, run.size).sqrt().sum();
  };
  const double a = total(own) / static_cast<double>(own.size - 1);
  double b = HUGE_VAL;
  for (const Run& run : runs) {
    if (run.first != own.first) {
      b = std::min(b, total(run) / static_cast<double>(run.size));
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
  Eigen::ArrayXd squares;
  for (const Run& own : runs) {
    for (Index i = own.first; i < own.first + own.size; ++i) {
      squared_distances(x, x.row(i), squares);
      sum += width(squares, own, runs);
    }
  }
  return sum / static_cast<double>(x.rows());
}

}  // namespace sgdcheck
