#include <sgdcheck/optimizers/minima/rows.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include <sgdcheck/optimizers/ensemble/split_mix.hpp>
#include <sgdcheck/optimizers/minima/box.hpp>
#include <sgdcheck/optimizers/minima/search/points.hpp>

namespace sgdcheck::minima {
namespace {

constexpr std::size_t rows_at_once = 16384;
constexpr std::size_t points_to_weigh = 8;
constexpr std::size_t points_to_try = 32;
constexpr std::size_t stand_in_nodes = 2048;
constexpr std::size_t stand_in_evaluations = std::size_t{1} << 17;  // Nodes times rows.

/// For each row, its greatest share of the total loss at a point, or of a column's variance.
Point weights_of_rows(const Model& model, const ExpectedLoss& loss) {
  Point weights(loss.rows());
  Point sizes(loss.rows());
  const auto weigh = [&] {
    const double total = std::accumulate(sizes.begin(), sizes.end(), 0.0);
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      weights[i] = std::fmax(weights[i], std::isfinite(sizes[i]) ? sizes[i] / total : 1);
    }
  };
  const ExpectedLoss coarse = loss.on_fewer_nodes(0);
  for (const Point& point : points_in_box(model, points_to_weigh, 0)) {
    for_each_stretch(coarse, [&](const ExpectedLoss& stretch, std::size_t first) {
      const Samples values = stretch.slopes_on_each_row(point);
      std::ranges::transform(values.coordinate(0), &sizes[first],
                             [](double value) { return std::abs(value); });
    });
    weigh();
  }
  for (std::size_t j = 0; j < model.data->dimension(); ++j) {
    const auto column = model.data->coordinate(j);
    const double mean =
        std::reduce(column.begin(), column.end()) / static_cast<double>(column.size());
    std::ranges::transform(column, sizes.begin(),
                           [&](double x) { return (x - mean) * (x - mean); });
    weigh();
  }
  return weights;
}

}  // namespace

void for_each_stretch(const ExpectedLoss& loss,
                      const std::function<void(const ExpectedLoss&, std::size_t)>& visit) {
  for (std::size_t first = 0; first < loss.rows(); first += rows_at_once) {
    std::vector<std::size_t> rows(std::min(rows_at_once, loss.rows() - first));
    std::iota(rows.begin(), rows.end(), first);
    visit(loss.on_rows(rows), first);
  }
}

ExpectedLoss on_fewer_rows(const Model& model, const ExpectedLoss& loss, std::size_t wanted) {
  const std::size_t all = loss.rows();
  if (wanted >= all) {
    return loss;
  }
  // A heavy row weighs more than a sampled one would stand for. They take at most half the places.
  const Point weights = weights_of_rows(model, loss);
  Point sorted = weights;
  const auto middle = sorted.begin() + static_cast<std::ptrdiff_t>(wanted / 2);
  std::ranges::nth_element(sorted, middle, std::greater());
  const double heavy = std::max(1 / static_cast<double>(wanted), *middle);
  const auto kept = static_cast<std::size_t>(
      std::ranges::count_if(weights, [&](double weight) { return weight > heavy; }));

  // Knuth's selection sampling: every subset is as likely, and the rows keep their order.
  const double stands_for = static_cast<double>(all - kept) / static_cast<double>(wanted - kept);
  std::size_t light = all - kept;
  std::size_t places = wanted - kept;
  std::vector<std::size_t> chosen;
  Point shares;
  std::uint64_t state = 0;
  for (std::size_t i = 0; i < all; ++i) {
    const bool is_heavy = weights[i] > heavy;
    if (is_heavy || ensemble::UniformIndex(light--)(state) < places) {
      places -= is_heavy ? 0 : 1;
      chosen.push_back(i);
      shares.push_back((is_heavy ? 1 : stands_for) / static_cast<double>(all));
    }
  }
  return loss.on_rows(chosen, kept > 0 ? std::move(shares) : Point{});
}

ExpectedLoss stand_in(const Model& model, const ExpectedLoss& loss) {
  const std::size_t rows = std::max<std::size_t>(1000, 10 * model.variables.size());
  const ExpectedLoss fewer = loss.rows() > 2 * rows ? on_fewer_rows(model, loss, rows) : loss;
  return fewer.on_fewer_nodes(std::min(stand_in_nodes, stand_in_evaluations / fewer.rows()));
}

Undefined where_undefined(const Model& model, const ExpectedLoss& loss) {
  std::vector<std::size_t> counts(loss.rows());
  Undefined result;
  const ExpectedLoss coarse = loss.on_fewer_nodes(0);
  for (const Point& point : points_in_box(model, points_to_try, 0)) {
    bool is_defined = true;
    for_each_stretch(coarse, [&](const ExpectedLoss& stretch, std::size_t first) {
      const Samples values = stretch.slopes_on_each_row(point);
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (!all_finite(sample_at(values, i))) {
          ++counts[first + i];
          is_defined = false;
        }
      }
    });
    result.share += is_defined ? 0 : 1.0 / points_to_try;
  }
  const auto worst = std::ranges::max_element(counts);
  result.rows = std::ranges::count(counts, *worst);
  if (result.rows < counts.size()) {
    result.row = worst - counts.begin();
  }
  return result;
}

}  // namespace sgdcheck::minima
