#include <sgdcheck/optimizers/minima/expected_loss.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include <sgdcheck/optimizers/ensemble/split_mix.hpp>
#include <sgdcheck/optimizers/minima/compiled_loss.hpp>

namespace sgdcheck::minima {
namespace {

using ensemble::Average;
using Numbers = std::vector<double>;

enum AxisName : std::uint8_t { each_point, each_node, each_row };
constexpr std::size_t rows_at_once = 16384;

/// Coordinate 0 is the risk. Its derivatives can be numbers where it is not, as for log(−1).
Samples undefined_with_risk(Samples values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (std::size_t j = 1; j < values.dimension() && std::isnan(values.coordinate(0)[i]); ++j) {
      values.coordinate(j)[i] = std::numeric_limits<double>::quiet_NaN();
    }
  }
  return values;
}

/// Adds Σ weight(k) (g_k − mean)(g_k − mean)ᵀ, where g_k is a sample of `slopes` less its risk.
void add_scatter(Numbers& sum, const Samples& slopes, const Numbers& mean,
                 const std::function<double(std::size_t)>& weight) {
  const std::size_t d = mean.size();
  Numbers error(d);
  for (std::size_t k = 0; k < slopes.size(); ++k) {
    for (std::size_t i = 0; i < d; ++i) {
      error[i] = slopes.coordinate(1 + i)[k] - mean[i];
    }
    const double share = weight(k);
    for (std::size_t i = 0; i < d; ++i) {
      for (std::size_t j = 0; j < d; ++j) {
        sum[i * d + j] += share * (error[i] * error[j]);
      }
    }
  }
}

}  // namespace

struct ExpectedLoss::Parts {
  std::shared_ptr<const CompiledLoss> compiled;
  std::shared_ptr<const Samples> rows;  ///< One empty row without data.
  std::size_t batch;

  std::size_t dimension() const { return compiled->loss.x.size(); }

  Samples at_points(const Average& average, const Samples& points, const NoiseGrid& grid) const {
    return undefined_with_risk(
        average({{{&points}, {&grid.nodes, grid.weights}, {rows.get()}}}, each_point));
  }

  void require_dimension(const Samples& points) const {
    if (points.dimension() != dimension()) {
      throw std::invalid_argument(fmt::format("a point must have {} coordinates, but it has {}",
                                              dimension(), points.dimension()));
    }
  }

  /// From the loss and a lower triangle to whole matrices.
  Samples matrices(const Samples& triangles) const {
    const std::size_t d = dimension();
    Samples result(d * d, triangles.size());
    for (std::size_t k = 0; k < d * d; ++k) {
      std::ranges::copy(triangles.coordinate(1 + in_triangle(k / d, k % d)),
                        result.coordinate(k).begin());
    }
    return result;
  }

  /// The gradient's covariance over a row and the noise together.
  Numbers total_covariance(Numbers point, const Numbers& mean) const {
    point.insert(point.end(), mean.begin(), mean.end());
    const Samples at = samples_of({point}, point.size());
    return sample_at(matrices(at_points(*compiled->products, at, *compiled->product_grid)), 0);
  }

  /// The covariance over the noise of the gradient's mean over the rows.
  Numbers covariance_over_noise(const Samples& point, const Numbers& mean) const {
    const NoiseGrid& grid = *compiled->product_grid;
    Numbers sum(mean.size() * mean.size());
    add_scatter(sum, compiled->slopes({{{&point}, {&grid.nodes}, {rows.get()}}}, each_node), mean,
                [&](std::size_t k) { return grid.weights[k]; });
    return sum;
  }

  /// The covariance over the rows of the gradient's mean over the noise.
  Numbers covariance_over_rows(const Samples& point, const Numbers& mean) const {
    const NoiseGrid& grid = compiled->mean_grid;
    Numbers sum(mean.size() * mean.size());
    for (std::size_t first = 0; first < rows->size(); first += rows_at_once) {
      std::vector<std::size_t> indices(std::min(rows_at_once, rows->size() - first));
      std::iota(indices.begin(), indices.end(), first);
      const Samples part = selected(*rows, indices);
      add_scatter(sum,
                  compiled->slopes({{{&point}, {&grid.nodes, grid.weights}, {&part}}}, each_row),
                  mean, [this](std::size_t) { return 1 / static_cast<double>(rows->size()); });
    }
    return sum;
  }
};

ExpectedLoss::ExpectedLoss(const Model& model) {
  const auto rows = model.data ? model.data : std::make_shared<const Samples>(0, 1);
  if (rows->size() == 0) {
    throw std::invalid_argument("the data must have at least one row");
  }
  parts_ = std::make_shared<const Parts>(
      Parts{std::make_shared<const CompiledLoss>(model, rows->size()), rows, model.batch});
}

ExpectedLoss ExpectedLoss::on_fewer_rows(std::size_t rows) const {
  const std::size_t all = parts_->rows->size();
  if (rows >= all) {
    return *this;
  }
  // Knuth's selection sampling: every subset is as likely, and the rows keep their order.
  const std::size_t wanted = std::max<std::size_t>(rows, 1);
  std::vector<std::size_t> chosen;
  std::uint64_t state = 0;
  for (std::size_t i = 0; chosen.size() < wanted; ++i) {
    if (ensemble::UniformIndex(all - i)(state) < wanted - chosen.size()) {
      chosen.push_back(i);
    }
  }
  ExpectedLoss fewer = *this;
  fewer.parts_ = std::make_shared<const Parts>(
      Parts{parts_->compiled, std::make_shared<const Samples>(selected(*parts_->rows, chosen)),
            parts_->batch});
  return fewer;
}

double ExpectedLoss::cost() const {
  const CompiledLoss& compiled = *parts_->compiled;
  return static_cast<double>(compiled.slopes.operations() * compiled.mean_grid.weights.size() *
                             parts_->rows->size());
}

bool ExpectedLoss::is_exact() const { return parts_->compiled->mean_grid.is_exact; }

Samples ExpectedLoss::slopes(const Samples& points) const {
  parts_->require_dimension(points);
  return parts_->at_points(parts_->compiled->slopes, points, parts_->compiled->mean_grid);
}

Samples ExpectedLoss::hessians(const Samples& points) const {
  parts_->require_dimension(points);
  return parts_->matrices(
      parts_->at_points(*parts_->compiled->hessians, points, parts_->compiled->mean_grid));
}

ExpectedLoss::GradientNoise ExpectedLoss::gradient_noise(const Numbers& point) const {
  const Samples at = samples_of({point}, point.size());
  Numbers mean = sample_at(slopes(at), 0);
  mean.erase(mean.begin());  // The risk.
  Numbers total = parts_->total_covariance(point, mean);
  if (parts_->rows->size() == 1) {
    return {total, Numbers(total.size())};
  }
  // The rows of a batch share their noise, so its part of the total does not shrink with it.
  const bool has_noise = !parts_->compiled->loss.noise.empty();
  const Numbers shared = has_noise && parts_->batch > 1 ? parts_->covariance_over_noise(at, mean)
                                                        : Numbers(total.size());
  GradientNoise noise{shared, has_noise ? parts_->covariance_over_rows(at, mean) : total};
  for (std::size_t k = 0; k < total.size(); ++k) {
    noise.of_step[k] += (total[k] - shared[k]) / static_cast<double>(parts_->batch);
  }
  return noise;
}

}  // namespace sgdcheck::minima
