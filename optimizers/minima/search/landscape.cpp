#include <sgdcheck/optimizers/minima/search/landscape.hpp>

#include <algorithm>
#include <random>
#include <utility>

namespace sgdcheck::minima {
namespace {

// What a call and a point cost beside the loss's own arithmetic, which is vectorised.
constexpr double call_work = 5e4;
constexpr double point_work = 3e3;

}  // namespace

Landscape::Landscape(const Model& model, ExpectedLoss loss) : loss_(std::move(loss)) {
  for (const Variable& variable : model.variables) {
    units_.push_back(unit_of(variable));
    centre_.push_back(std::midpoint(variable.low, variable.high) / units_.back());
  }
  std::vector<Point> points = points_in_box(model, 32, 0);
  for (Point& point : points) {
    point = scaled(point);
  }
  std::vector<double> slopes;
  std::vector<Point> partials(units_.size());
  for (const Site& at : sites(points)) {
    slopes.push_back(length(at.gradient));
    for (std::size_t j = 0; j < partials.size(); ++j) {
      partials[j].push_back(std::abs(at.gradient[j]));
    }
  }
  steep_slope_ = quantile(slopes, 0.9);
  Point steep(partials.size());
  std::ranges::transform(partials, steep.begin(), [](const Point& p) { return quantile(p, 0.9); });
  const double gentlest = std::ranges::min(steep);
  for (const double slope : steep) {
    grain_.push_back(gentlest > 0 ? gentlest / slope : 1);
  }
}

Point Landscape::scaled(Point x) const {
  std::ranges::transform(x, units_, x.begin(), std::divides());
  return x;
}

Point Landscape::unscaled(Point point) const {
  std::ranges::transform(point, units_, point.begin(), std::multiplies());
  return point;
}

double Landscape::remoteness(const Point& point) const {
  double largest = 1;
  for (std::size_t j = 0; j < point.size(); ++j) {
    largest = std::max(largest, std::abs(point[j] - centre_[j]));
  }
  return largest;
}

Samples Landscape::unscaled_samples(std::vector<Point> points) const {
  for (Point& point : points) {
    point = unscaled(std::move(point));
  }
  return samples_of(points, units_.size());
}

std::vector<Site> Landscape::sites(const std::vector<Point>& points) {
  if (points.empty()) {
    return {};
  }
  work_ += call_work + static_cast<double>(points.size()) * (point_work + loss_.cost());
  const Samples slopes = loss_.slopes(unscaled_samples(points));
  std::vector<Site> result(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Point values = sample_at(slopes, i);
    // A gradient scales as the inverse of a point.
    result[i] = {.point = points[i],
                 .risk = all_finite(values) ? values[0] : NAN,
                 .gradient = unscaled({values.begin() + 1, values.end()})};
  }
  return result;
}

void Landscape::add_hessians(const std::vector<Site*>& sites) {
  if (sites.empty()) {
    return;
  }
  work_ += call_work + static_cast<double>(sites.size()) * step_work();
  std::vector<Point> points(sites.size());
  std::ranges::transform(sites, points.begin(), &Site::point);
  const Samples hessians = loss_.hessians(unscaled_samples(std::move(points)));
  const std::size_t d = units_.size();
  for (std::size_t i = 0; i < sites.size(); ++i) {
    sites[i]->hessian = sample_at(hessians, i);
    for (std::size_t entry = 0; entry < d * d; ++entry) {
      sites[i]->hessian[entry] *= units_[entry / d] * units_[entry % d];
    }
  }
}

double Landscape::step_work() const {
  const auto d = static_cast<double>(units_.size());
  return point_work + d * loss_.cost() + 20 * d * d * (d + 10);
}

std::vector<Point> points_in_box(const Model& model, std::size_t count, std::uint64_t seed) {
  std::mt19937_64 engine(seed);
  std::vector<Point> points(count);
  for (Point& point : points) {
    for (const Variable& variable : model.variables) {
      point.push_back(std::uniform_real_distribution(variable.low, variable.high)(engine));
    }
  }
  return points;
}

ExpectedLoss stand_in(const Model& model, const ExpectedLoss& loss) {
  const std::size_t rows = std::max<std::size_t>(1000, 10 * model.variables.size());
  return model.data && model.data->size() > 2 * rows ? loss.on_fewer_rows(rows) : loss;
}

double unit_of(const Variable& variable) {
  if (variable.high > variable.low) {
    return (variable.high - variable.low) / 2;
  }
  return variable.low == 0 ? 1 : std::abs(variable.low);
}

}  // namespace sgdcheck::minima
