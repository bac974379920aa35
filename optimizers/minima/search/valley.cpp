#include <sgdcheck/optimizers/minima/search/valley.hpp>

#include <algorithm>
#include <utility>

namespace sgdcheck::minima {
namespace {

/// In half-widths of the box, times the remoteness.
struct Lengths {
  Lengths(const Landscape& landscape, const Point& at) : scale(landscape.remoteness(at)) {}

  double scale;
  double least_stride = 5e-4 * scale;
  double largest_stride = 0.1 * scale;
  double least_extent = 0.01 * scale;  ///< A shorter level set is taken for a point.
};

constexpr int most_strides = 300;
constexpr DescentSettings to_floor{.most_steps = 60, .first_width = 1e-5};
constexpr int starts_between_modes = 8;
/// Beyond the end of a level floor, a slope below this share of a steep one is no wall.
constexpr double faded = 1e-10;
constexpr std::size_t directions_walked_in_full = 3;

// Unlikely to be special for any loss.
Point generic_direction(std::size_t dimension, int which) {
  Point direction(dimension);
  for (std::size_t j = 0; j < dimension; ++j) {
    direction[j] = std::sin(static_cast<double>((j + 1) * (j + 2)) * (which + 1.3));
  }
  return normalised(direction);
}

// One stride along the valley and back down to its floor.
struct Stride {
  Site end;
  bool is_lower;
  bool is_level;  // The floor goes on there.
  bool is_settled;
};

Stride stride_to(Landscape& landscape, const Point& from, const Point& heading, double stride,
                 const Checked& set) {
  const Point target = moved(from, stride, heading);
  Descent descent = std::move(descend(landscape, {target}, to_floor).front());
  // The floor may turn, but a descent that comes back or jumps away has not followed it.
  const bool has_advanced = inner(moved(descent.end.point, -1, from), heading) > stride / 4 &&
                            distance(descent.end.point, target) < stride;
  const bool is_lower = descent.end.is_below(set.site);
  const bool is_level =
      descent.fate == Fate::settled && descent.end.is_level_with(set.site) && has_advanced;
  return {.end = std::move(descent.end),
          .is_lower = is_lower,
          .is_level = is_level,
          .is_settled = descent.fate == Fate::settled};
}

struct Walk {
  double extent = 0;
  bool is_endless = false;
  bool has_ended = true;    // Otherwise it is endless, closed, or as long as was asked.
  bool meets_rise = false;  // A descent from just beyond its end comes back.
  bool fades = false;       // It ends where a slope emerges from rounding, and not at a wall.
};

// Adds to the trail, and sets the way down if it meets one.
Walk walk(Landscape& landscape, Point heading, double longest, Checked& set) {
  const Lengths lengths(landscape, set.site.point);
  Point here = set.site.point;
  const double far = 30 + 2 * landscape.remoteness(here);
  Walk result;
  double stride = 2 * lengths.least_stride;
  for (int i = 0; i < most_strides; ++i) {
    Stride next = stride_to(landscape, here, heading, stride, set);
    if (next.is_lower) {
      set.kind = Checked::Kind::ledge;
      set.way_down = std::move(next.end.point);
      break;
    }
    if (!next.is_level) {
      if (stride /= 2; stride < lengths.least_stride) {
        result.meets_rise =
            next.is_settled && distance(next.end.point, here) < lengths.least_stride;
        const Site beyond =
            landscape.sites({moved(here, 4 * lengths.least_stride, heading)}).front();
        result.fades = std::abs(inner(beyond.gradient, heading)) <= faded * landscape.steep_slope();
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
    if (result.is_endless || has_closed || result.extent >= longest) {
      result.has_ended = false;
      break;
    }
    stride = std::min(2 * stride, Lengths(landscape, here).largest_stride);
  }
  return result;
}

/// Descents also return on a plateau, where they follow slopes far below the errors. There one side
/// rises long before the other, if that ever does.
bool rises_both_ways(Landscape& landscape, const Point& direction, const Checked& set) {
  const Lengths lengths(landscape, set.site.point);
  const auto is_higher = [&](const Site& side) {
    return set.site.is_below(side) || (set.kink_width > 0 && std::isnan(side.risk));
  };
  constexpr double most_lopsided = 16;
  double furthest = lengths.largest_stride;
  for (double way = lengths.least_stride / lengths.scale; way <= furthest;) {
    const std::vector<Site> sides = landscape.risks(
        {moved(set.site.point, way, direction), moved(set.site.point, -way, direction)});
    if (std::ranges::all_of(sides, is_higher)) {
      return true;
    }
    if (std::ranges::any_of(sides, is_higher)) {
      furthest = std::min(furthest, most_lopsided * way);
    }
    way *= 2;
  }
  return false;
}

}  // namespace

void explore(Landscape& landscape, std::size_t mode, Checked& set) {
  const Lengths lengths(landscape, set.site.point);
  const Point& direction = set.site.curvature.modes[mode].direction;
  const double longest =
      set.flat_directions < directions_walked_in_full ? HUGE_VAL : lengths.least_extent;
  const Walk forth = walk(landscape, direction, longest, set);
  if (set.kind == Checked::Kind::ledge) {
    set.flat_directions += forth.extent >= lengths.least_extent ? 1 : 0;
    return;
  }
  const Walk back = walk(landscape, moved(Point(direction.size()), -1, direction), longest, set);
  const double extent = forth.extent + back.extent;
  if (extent < lengths.least_extent) {
    set.is_degenerate = true;
    if (set.kind == Checked::Kind::minimum &&
        !(forth.meets_rise && back.meets_rise && rises_both_ways(landscape, direction, set))) {
      set.kind = Checked::Kind::unclear;
    }
    set.radii[mode] = extent + 2 * lengths.least_stride;
    return;
  }
  ++set.flat_directions;
  set.has_ends = set.has_ends || forth.has_ended || back.has_ended;
  if ((forth.is_endless && back.fades) || (back.is_endless && forth.fades)) {
    set.kind = Checked::Kind::plateau;
  }
}

void look_between_modes(Landscape& landscape, Checked& set) {
  const Lengths lengths(landscape, set.site.point);
  std::vector<Point> starts(starts_between_modes);
  for (int i = 0; i < starts_between_modes; ++i) {
    starts[i] = moved(set.site.point, i % 2 == 0 ? lengths.least_stride : -lengths.least_stride,
                      generic_direction(set.site.point.size(), i / 2));
  }
  for (const Descent& descent : descend(landscape, starts, to_floor)) {
    if (descent.end.is_below(set.site)) {
      set.kind = Checked::Kind::ledge;
      set.way_down = descent.end.point;
    }
  }
}

bool is_connected(Landscape& landscape, Site from, const Checked& set) {
  const Lengths lengths(landscape, from.point);
  const Point goal = *std::ranges::min_element(
      set.trail, {}, [&](const Point& point) { return distance(point, from.point); });
  double stride = lengths.largest_stride;
  for (int i = 0; i < most_strides && stride >= lengths.least_stride; ++i) {
    const double gap = distance(from.point, goal);
    if (gap < 2 * lengths.least_stride) {
      return true;
    }
    // Only along the level directions, or a stride could cross a ridge to another set.
    const std::vector<Mode>& modes = from.curvature.modes;
    const Point wanted = moved(goal, -1, from.point);
    Point way(goal.size());
    for (std::size_t k = 0; k < set.flat_directions; ++k) {
      way = moved(way, inner(wanted, modes[k].direction), modes[k].direction);
    }
    if (length(way) < 0.05 * gap) {
      return gap < lengths.least_extent;
    }
    stride = std::min(stride, length(way));
    Stride next = stride_to(landscape, from.point, normalised(way), stride, set);
    if (next.is_level) {
      from = std::move(next.end);
      stride = std::min(2 * stride, Lengths(landscape, from.point).largest_stride);
    } else {
      stride /= 2;
    }
  }
  return distance(from.point, goal) < lengths.least_extent;
}

}  // namespace sgdcheck::minima
