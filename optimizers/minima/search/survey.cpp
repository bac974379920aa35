#include <sgdcheck/optimizers/minima/search/survey.hpp>

#include <algorithm>
#include <utility>

#include <sgdcheck/optimizers/minima/search/descent.hpp>

namespace sgdcheck::minima {
namespace {

// Lengths, in half-widths of the box.
constexpr double least_stride = 5e-4;
constexpr double largest_stride = 0.1;
constexpr double least_extent = 0.01;  // A shorter level set is taken for a point.
constexpr int most_strides = 300;
constexpr int steps_to_floor = 60;
constexpr std::size_t directions_walked_in_full = 3;

// Unlikely to be special for any loss.
Point generic_direction(std::size_t dimension, int which) {
  Point direction(dimension);
  for (std::size_t j = 0; j < dimension; ++j) {
    direction[j] = std::sin(static_cast<double>((j + 1) * (j + 2)) * (which + 1.3));
  }
  return normalised(direction);
}

// Measures the rounding error as the scatter of the risk around its quadratic model.
double risk_error_at(Landscape& landscape, const Site& site) {
  std::vector<Point> points(4);
  for (int i = 0; Point & point : points) {
    point = generic_direction(site.point.size(), i++);
    for (std::size_t j = 0; j < point.size(); ++j) {
      point[j] = site.point[j] + 1e-8 * point[j] * landscape.grain()[j];
    }
  }
  double scatter = 0;
  for (const Site& near : landscape.sites(points)) {
    const Point step = moved(near.point, -1, site.point);
    const double rise = inner(step, site.gradient) + inner(step, times(site.hessian, step)) / 2;
    scatter = std::max({scatter, std::abs(near.risk - site.risk - rise), 1e-8 * std::abs(rise)});
  }
  return 100 * scatter + 1e-12 * std::abs(site.risk);
}

// Whether the gradient on both sides, at this distance, is that of a parabola with its vertex here.
bool is_parabolic(Landscape& landscape, const Site& site, const Mode& mode, double offset) {
  const Point& v = mode.direction;
  if (std::abs(inner(site.gradient, v)) > 0.1 * mode.value * offset) {
    return false;
  }
  const auto sides = landscape.sites({moved(site.point, offset, v), moved(site.point, -offset, v)});
  return std::ranges::all_of(sides, [&](const Site& side) {
    const double predicted = mode.value * inner(moved(side.point, -1, site.point), v);
    const double found = inner(moved(side.gradient, -1, site.gradient), v);
    return std::abs(found - predicted) < 0.1 * std::abs(predicted);
  });
}

// Those in which the curvature is not positive, is lost in rounding, or is different close by. The
// closer the look, the further the curvature must stand above rounding.
std::vector<Point> doubtful_directions(Landscape& landscape, Survey& found) {
  const Site& site = found.site;
  const double remoteness = landscape.remoteness(site.point);
  std::vector<Point> directions;
  for (const Mode& mode : modes_of(site.hessian)) {
    const double gross = gross_form(site.hessian, mode.direction);
    const bool is_firm = (mode.value > 1e-8 * gross && is_parabolic(landscape, site, mode, 1e-5)) ||
                         (mode.value > 1e-6 * gross && is_parabolic(landscape, site, mode, 1e-7)) ||
                         (mode.value > resolved_curvature * gross &&
                          is_parabolic(landscape, site, mode, 1e-2 * remoteness));
    if (is_firm) {
      // Rounding blurs the place of a minimum along a narrow valley.
      found.radius =
          std::max(found.radius, remoteness * std::min(least_extent, 1e-15 * gross / mode.value));
    } else {
      directions.push_back(mode.direction);
    }
  }
  return directions;
}

// One stride along the valley and back down to its floor.
struct Stride {
  Site end;
  bool is_lower;
  bool is_level;  // The floor goes on there.
};

Stride stride_to(Landscape& landscape, const Point& target, double stride, const Survey& set) {
  Descent descent = std::move(descend(landscape, {target}, steps_to_floor).front());
  const double rise = descent.end.risk - set.site.risk;
  const double error = set.risk_error * std::pow(landscape.remoteness(target), 2);
  const bool is_level = descent.fate == Fate::settled && std::abs(rise) <= error &&
                        distance(descent.end.point, target) < stride / 4;
  return {.end = std::move(descent.end), .is_lower = rise < -error, .is_level = is_level};
}

struct Walk {
  double extent = 0;
  bool is_endless = false;
  bool fades = false;  // It ends where a slope emerges from rounding, and not at a wall.
};

// Adds to the trail, and sets the way down if it meets one.
Walk walk(Landscape& landscape, Point heading, double longest, Survey& set) {
  Point here = set.site.point;
  const double far = 30 + 2 * landscape.remoteness(here);
  Walk result;
  double stride = 2 * least_stride;
  for (int i = 0; i < most_strides && result.extent < longest; ++i) {
    Stride next = stride_to(landscape, moved(here, stride, heading), stride, set);
    if (next.is_lower) {
      set.kind = Survey::Kind::ledge;
      set.way_down = std::move(next.end.point);
      break;
    }
    if (!next.is_level) {
      if (stride /= 2; stride < least_stride) {
        const Site beyond = landscape.site(moved(here, 4 * least_stride, heading));
        result.fades = std::abs(inner(beyond.gradient, heading)) <= 1e-10 * landscape.steep_slope();
        break;
      }
      continue;
    }
    heading = normalised(moved(next.end.point, -1, here));
    here = std::move(next.end.point);
    set.trail.push_back(here);
    result.extent += stride;
    result.is_endless = landscape.remoteness(here) > far;
    const bool has_closed = result.extent > 4 * stride && distance(here, set.site.point) < stride;
    if (result.is_endless || has_closed) {
      break;
    }
    stride = std::min(2 * stride, largest_stride * landscape.remoteness(here));
  }
  return result;
}

void explore(Landscape& landscape, const Point& direction, Survey& set) {
  const double longest = set.flat_directions < directions_walked_in_full ? HUGE_VAL : least_extent;
  const Walk forth = walk(landscape, direction, longest, set);
  if (set.kind == Survey::Kind::ledge) {
    set.flat_directions += forth.extent >= least_extent ? 1 : 0;
    return;
  }
  const Walk back = walk(landscape, moved(Point(direction.size()), -1, direction), longest, set);
  const double extent = forth.extent + back.extent;
  if (extent < least_extent) {
    set.is_degenerate = true;
    set.radius = std::max(set.radius, extent + 2 * least_stride);
    return;
  }
  ++set.flat_directions;
  if ((forth.is_endless && back.fades) || (back.is_endless && forth.fades)) {
    set.kind = Survey::Kind::plateau;
  }
}

}  // namespace

Survey survey(Landscape& landscape, Site site) {
  Survey result{.site = std::move(site)};
  const Site& at = result.site;
  result.risk_error = risk_error_at(landscape, at);
  result.radius = 1e-6 * landscape.remoteness(at.point);
  result.trail = {at.point};
  for (const Point& direction : doubtful_directions(landscape, result)) {
    if (result.kind == Survey::Kind::minimum) {
      explore(landscape, direction, result);
    }
  }
  if (result.kind == Survey::Kind::minimum && result.is_degenerate &&
      length(at.gradient) > 1e-3 * landscape.steep_slope()) {
    result.kind = Survey::Kind::edge;
  }
  return result;
}

bool is_connected(Landscape& landscape, Site from, const Survey& set) {
  const Point goal = *std::ranges::min_element(
      set.trail, {}, [&](const Point& point) { return distance(point, from.point); });
  double stride = largest_stride;
  for (int i = 0; i < most_strides && stride >= least_stride; ++i) {
    const double gap = distance(from.point, goal);
    if (gap < 2 * least_stride) {
      return true;
    }
    // Only along the level directions, or a stride could cross a ridge to another set.
    const std::vector<Mode> modes = modes_of(from.hessian);
    const Point wanted = moved(goal, -1, from.point);
    Point way(goal.size());
    for (std::size_t k = 0; k < set.flat_directions; ++k) {
      way = moved(way, inner(wanted, modes[k].direction), modes[k].direction);
    }
    if (length(way) < 0.05 * gap) {
      return gap < least_extent;
    }
    stride = std::min(stride, length(way));
    Stride next = stride_to(landscape, moved(from.point, stride, normalised(way)), stride, set);
    if (next.is_level) {
      from = std::move(next.end);
      stride = std::min(2 * stride, largest_stride * landscape.remoteness(from.point));
    } else {
      stride /= 2;
    }
  }
  return distance(from.point, goal) < least_extent;
}

}  // namespace sgdcheck::minima
