#include <sgdcheck/optimizers/minima/search/landscape.hpp>

#include <algorithm>
#include <utility>

#include <sgdcheck/engine/numbers/work.hpp>
#include <sgdcheck/optimizers/minima/box.hpp>
#include <sgdcheck/optimizers/minima/search/hidden_slope.hpp>

namespace sgdcheck::minima {
namespace {

// What a call and a point cost beside the loss's own arithmetic, which is vectorised.
constexpr double call_work = 5e4;
constexpr double point_work = 3e3;
constexpr double risk_work = 2;  // In gradients.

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

std::vector<Site> Landscape::risks(const std::vector<Point>& points) {
  if (points.empty()) {
    return {};
  }
  work_ += call_work + static_cast<double>(points.size()) * risk_work * loss_.cost();
  const Samples found = loss_.risks(unscaled_samples(points));
  std::vector<Site> result(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double risk = found.coordinate(0)[i];
    result[i] = {.point = points[i],
                 .risk = std::isfinite(risk) ? risk : NAN,
                 .error = found.coordinate(1)[i]};
  }
  return result;
}

std::vector<Site> Landscape::sites(const std::vector<Point>& points, double width) {
  if (points.empty()) {
    return {};
  }
  work_ += call_work + static_cast<double>(points.size()) * (point_work + loss_.cost());
  const Samples slopes = loss_.slopes(unscaled_samples(points), width);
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

void Landscape::add_curvatures(const std::vector<Site*>& sites, double width) {
  if (sites.empty()) {
    return;
  }
  work_ += call_work + static_cast<double>(sites.size()) * step_work();
  std::vector<Point> points(sites.size());
  std::ranges::transform(sites, points.begin(),
                         [&](const Site* at) { return unscaled(at->point); });
  for (std::size_t i = 0; Curvature & found : curvatures_at(loss_, points, units_, width)) {
    sites[i++]->curvature = std::move(found);
  }
}

bool Landscape::has_hidden_slope(const Point& centre, const Point& radii, std::vector<Mode> firm) {
  for (Mode& mode : firm) {
    mode.direction = unscaled(std::move(mode.direction));
  }
  const std::uint64_t before = work_done();
  const bool has_slope = minima::has_hidden_slope(loss_, unscaled(centre), unscaled(radii), firm);
  work_ += static_cast<double>(work_done() - before);
  return has_slope;
}

double Landscape::step_work() const {
  const auto d = static_cast<double>(units_.size());
  return point_work + d * loss_.cost() + 20 * d * d * (d + 10);
}

}  // namespace sgdcheck::minima
