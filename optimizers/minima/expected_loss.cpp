#include <sgdcheck/optimizers/minima/expected_loss.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include <sgdcheck/optimizers/minima/box.hpp>
#include <sgdcheck/optimizers/minima/compiled_loss.hpp>

namespace sgdcheck::minima {
namespace {

using ensemble::Average;
using Numbers = std::vector<double>;

enum AxisName : std::uint8_t { each_point, each_node, each_row };

constexpr std::size_t least_nodes = 64;
constexpr std::size_t most_nodes = std::size_t{1} << 17;
constexpr double most_cost = 3e8;
constexpr std::size_t points_to_resolve = 8;

/// Coordinate 0 is the risk. Its derivatives can be numbers where it is not, as for log(−1).
Samples undefined_with_risk(Samples values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (std::size_t j = 1; j < values.dimension() && std::isnan(values.coordinate(0)[i]); ++j) {
      values.coordinate(j)[i] = std::numeric_limits<double>::quiet_NaN();
    }
  }
  return values;
}

/// Without the risk, and with the triangle after the next `plain` coordinates as a whole matrix.
Samples unfolded(const Samples& values, std::size_t plain, std::size_t d) {
  Samples result(plain + d * d, values.size());
  for (std::size_t k = 0; k < result.dimension(); ++k) {
    const std::size_t from = k < plain ? k : plain + in_triangle((k - plain) / d, (k - plain) % d);
    std::ranges::copy(values.coordinate(1 + from), result.coordinate(k).begin());
  }
  return result;
}

Samples one_point(const Numbers& point) { return samples_of({point}, point.size()); }

}  // namespace

struct ExpectedLoss::Parts {
  std::shared_ptr<const CompiledLoss> compiled;
  std::shared_ptr<const Samples> rows;  ///< One empty row without data.
  Numbers row_weights;
  std::size_t batch = 1;
  std::size_t node_budget = 0;
  /// The finest first. Only it, if it is exact or its error is of no interest.
  std::shared_ptr<const std::vector<NoiseGrid>> grids;

  std::size_t dimension() const { return compiled->loss.x.size(); }
  const NoiseGrid& grid() const { return grids->front(); }

  Parts with_nodes(std::size_t budget, int count = 3) const {
    Parts parts = *this;
    parts.node_budget = budget;
    parts.grids =
        std::make_shared<const std::vector<NoiseGrid>>(compiled->mean_plan.grids(budget, count));
    return parts;
  }

  /// Each of the points is `vectors` vectors.
  Samples run(const Average& average, const Samples& points, std::size_t vectors,
              const NoiseGrid& noise, double width = 0, AxisName kept = each_point) const {
    const std::size_t size = vectors * dimension();
    if (points.dimension() != size) {
      throw std::invalid_argument(
          fmt::format("a point must have {} coordinates, but it has {}", size, points.dimension()));
    }
    Samples inputs(size + 2, points.size());
    for (std::size_t j = 0; j < size; ++j) {
      std::ranges::copy(points.coordinate(j), inputs.coordinate(j).begin());
    }
    std::ranges::fill(inputs.coordinate(size), width);
    std::ranges::fill(inputs.coordinate(size + 1), noise.blur);
    return undefined_with_risk(
        average({{{&inputs}, {&noise.nodes, noise.weights}, {rows.get(), row_weights}}}, kept));
  }

  /// Adds the error of the sum, whose roundings add up like a random walk, to that of the terms. At
  /// the zero of a root, the latter is 0·∞.
  double rounding(double risk, double of_terms) const {
    const auto terms = static_cast<double>(rows->size() * grid().weights.size());
    return std::fmax(std::abs(of_terms), 0) +
           std::numeric_limits<double>::epsilon() * std::sqrt(terms) / 4 * std::abs(risk);
  }

  /// For each point: the risk, its error from rounding, and that from the quadrature.
  Samples risks(const Samples& points) const {
    std::vector<Samples> estimates;
    for (const NoiseGrid& noise : *grids) {
      estimates.push_back(run(*compiled->values, points, 1, noise));
    }
    Samples result(3, points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto risk = [&](std::size_t k) { return estimates[k].coordinate(0)[i]; };
      result.coordinate(0)[i] = risk(0);
      result.coordinate(1)[i] = rounding(risk(0), estimates[0].coordinate(1)[i]);
      // Two rules may agree by chance, so a third has a say.
      result.coordinate(2)[i] =
          grids->size() == 1 ? 0
                             : 2 * std::abs(risk(0) - risk(1)) + std::abs(risk(1) - risk(2)) / 2;
    }
    return result;
  }

  bool is_resolved_at(const Samples& points) const {
    const Samples found = risks(points);
    return std::ranges::equal(found.coordinate(2), found.coordinate(1),
                              [](double error, double rounding) { return !(error > rounding); });
  }
};

ExpectedLoss::ExpectedLoss(Parts parts) : parts_(std::make_shared<const Parts>(std::move(parts))) {}

ExpectedLoss::ExpectedLoss(const Model& model) {
  const auto rows = model.data ? model.data : std::make_shared<const Samples>(0, 1);
  if (rows->size() == 0) {
    throw std::invalid_argument("the data must have at least one row");
  }
  const Parts parts{
      .compiled = std::make_shared<const CompiledLoss>(model), .rows = rows, .batch = model.batch};
  *this = ExpectedLoss(parts.with_nodes(least_nodes))
              .resolved_at(
                  samples_of(points_in_box(model, points_to_resolve, 0), model.variables.size()));
}

ExpectedLoss ExpectedLoss::resolved_at(const Samples& points) const {
  const auto most = static_cast<std::size_t>(
      std::min<double>(most_nodes, most_cost / cost() * static_cast<double>(nodes())));
  Parts parts = *parts_;
  while (!is_exact() && 2 * parts.node_budget <= most && !parts.is_resolved_at(points)) {
    parts = parts.with_nodes(2 * parts.node_budget);
  }
  return ExpectedLoss(std::move(parts));
}

ExpectedLoss ExpectedLoss::on_fewer_nodes(std::size_t most) const {
  const std::size_t budget = std::max(most, least_nodes);
  return is_exact() || budget >= parts_->node_budget ? *this
                                                     : ExpectedLoss(parts_->with_nodes(budget, 1));
}

ExpectedLoss ExpectedLoss::on_rows(const std::vector<std::size_t>& rows, Numbers weights) const {
  Parts parts = *parts_;
  parts.rows = std::make_shared<const Samples>(selected(*parts_->rows, rows));
  parts.row_weights = std::move(weights);
  return ExpectedLoss(std::move(parts));
}

std::size_t ExpectedLoss::rows() const { return parts_->rows->size(); }
std::size_t ExpectedLoss::nodes() const { return parts_->grid().weights.size(); }
bool ExpectedLoss::is_exact() const { return parts_->grid().is_exact; }
bool ExpectedLoss::has_kinks() const { return parts_->compiled->smoothed.has_kinks; }

double ExpectedLoss::blur() const {
  return parts_->compiled->smoothed.has_noisy_branches ? parts_->grid().blur : 0;
}

double ExpectedLoss::cost() const {
  return static_cast<double>((*parts_->compiled->slopes).operations() * nodes() * rows());
}

Samples ExpectedLoss::risks(const Samples& points) const {
  const Samples found = parts_->risks(points);
  Samples result(2, points.size());
  std::ranges::copy(found.coordinate(0), result.coordinate(0).begin());
  std::ranges::transform(found.coordinate(1), found.coordinate(2), result.coordinate(1).begin(),
                         std::plus());
  return result;
}

Samples ExpectedLoss::slopes(const Samples& points, double width) const {
  return parts_->run(*parts_->compiled->slopes, points, 1, parts_->grid(), width);
}

Samples ExpectedLoss::curvatures(const Samples& points, double width) const {
  Samples values = parts_->run(*parts_->compiled->curvatures, points, 1, parts_->grid(), width);
  for (std::size_t i = 0; i < points.size(); ++i) {
    values.coordinate(1)[i] = parts_->rounding(values.coordinate(0)[i], values.coordinate(1)[i]);
  }
  return unfolded(values, 1 + parts_->dimension(), parts_->dimension());
}

Samples ExpectedLoss::along(const Samples& points_and_directions, double width) const {
  return parts_->run(*parts_->compiled->along, points_and_directions, 2, parts_->grid(), width);
}

Samples ExpectedLoss::along_on_each_row(const Numbers& point_and_direction) const {
  return parts_->run(*parts_->compiled->row_along, one_point(point_and_direction), 2,
                     parts_->grid(), 0, each_row);
}

Samples ExpectedLoss::slopes_on_each_row(const Numbers& point) const {
  return parts_->run(*parts_->compiled->chain_slopes, one_point(point), 1, parts_->grid(), 0,
                     each_row);
}

Numbers ExpectedLoss::gradient_noise(const Numbers& point) const {
  const CompiledLoss& compiled = *parts_->compiled;
  const std::size_t d = point.size();
  const NoiseGrid grid = (*compiled.product_plan).grids(parts_->node_budget, 1).front();
  const auto chain_slopes = [&](const NoiseGrid& noise, AxisName kept) {
    return parts_->run(*compiled.chain_slopes, one_point(point), 1, noise, 0, kept);
  };
  const Numbers mean = sample_at(chain_slopes(parts_->grid(), each_point), 0);
  Numbers about = point;
  about.insert(about.end(), mean.begin() + 1, mean.end());
  Numbers total =
      sample_at(unfolded(parts_->run(*compiled.products, one_point(about), 2, grid), 0, d), 0);
  if (rows() == 1 || parts_->batch == 1) {
    return total;
  }
  // The rows of a batch share their noise, so its part of the total does not shrink with it.
  const auto batch = static_cast<double>(parts_->batch);
  std::ranges::transform(total, total.begin(), [&](double entry) { return entry / batch; });
  const Samples by_node = chain_slopes(grid, each_node);
  for (std::size_t node = 0; node < by_node.size(); ++node) {
    const auto error = [&](std::size_t j) { return by_node.coordinate(1 + j)[node] - mean[1 + j]; };
    for (std::size_t k = 0; k < d * d; ++k) {
      total[k] += (1 - 1 / batch) * grid.weights[node] * (error(k / d) * error(k % d));
    }
  }
  return total;
}

Vector ExpectedLoss::enclosed_slope(const Vector& box) const {
  const TracedLoss& loss = parts_->compiled->loss;
  const Tape slope(loss.inputs(), loss.slope);
  const NoiseGrid& grid = parts_->grid();
  Vector sum(box.size());
  for (std::size_t node = 0; node < nodes(); ++node) {
    const Vector shared = joined(box, from_doubles(sample_at(grid.nodes, node)));
    for (std::size_t row = 0; row < rows(); ++row) {
      const double weight =
          grid.weights[node] * (parts_->row_weights.empty() ? 1 / static_cast<double>(rows())
                                                            : parts_->row_weights[row]);
      sum = sum + Real::floating(weight) *
                      slope(joined(shared, from_doubles(sample_at(*parts_->rows, row))));
    }
  }
  return sum;
}

}  // namespace sgdcheck::minima
