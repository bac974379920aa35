#include <sgdcheck/optimizers/minima/search/last_check.hpp>

#include <algorithm>
#include <utility>

#include <sgdcheck/optimizers/minima/search/valley.hpp>

namespace sgdcheck::minima {
namespace {

/// The first probes go where the Hessian promises a rise of this many errors.
constexpr double clear_rise = 16;
/// And at least this many Newton steps, widths of a kink, or roundings of the point away.
constexpr double clear_distance = 100;
constexpr double rounding_of_point = 1e-15;
/// Probes that see no rise go this much further, this often.
constexpr double widening = 4;
constexpr int most_rounds = 8;
/// A rise within this share of the Hessian's promise confirms it.
constexpr double agreement = 0.5;

double first_radius(const Checked& found, const Mode& mode, const Point& grain) {
  const Site& site = found.site;
  const auto& [value, v] = mode;
  const double rounding = rounding_of_point * (gross_inner(v, site.point) + gross_inner(v, grain));
  const double newton = found.kink_width > 0 ? 0 : std::abs(inner(v, site.gradient)) / value;
  return std::max(std::sqrt(2 * clear_rise * site.error / value),
                  clear_distance * std::max({rounding, newton, found.kink_width}));
}

/// How far a point lies above the floor of the valley that the stiffer modes form.
double height_above_floor(const Site& side, const std::vector<Mode>& modes, std::size_t mode) {
  double height = 0;
  for (const auto& [value, v] : std::span(modes).subspan(mode + 1)) {
    height += std::pow(inner(v, side.gradient), 2) / (2 * value);
  }
  return height;
}

/// A straight line leaves a curved valley and rises though the floor may fall. So a rise counts
/// only if the Hessian accounts for it. Across a kink the rounded Hessian promises far more.
bool is_explained(Landscape& landscape, const Checked& found, std::size_t mode,
                  std::span<const Site> sides) {
  const std::vector<Mode>& modes = found.site.curvature.modes;
  const double promised = modes[mode].value * std::pow(found.radii[mode], 2) / 2;
  if (found.kink_width > 0) {
    // One side may be beyond a jump or an edge.
    const double gentler = std::fmin(sides[0].risk, sides[1].risk) - found.site.risk;
    return !(gentler > (1 + agreement) * promised);
  }
  double rise = std::midpoint(sides[0].risk, sides[1].risk) - found.site.risk;
  if (rise > (1 + agreement) * promised) {
    for (const Site& side : landscape.sites({sides[0].point, sides[1].point})) {
      rise -= height_above_floor(side, modes, mode) / 2;
    }
  }
  return std::abs(rise - promised) <= agreement * promised;
}

/// Returns the modes that the probes leave in doubt. Sets the way down if they meet one.
std::vector<std::size_t> probe(Landscape& landscape, Checked& found) {
  const Site& site = found.site;
  const std::vector<Mode>& modes = site.curvature.modes;
  std::vector<std::size_t> open;
  std::vector<std::size_t> doubtful;
  for (std::size_t k = 0; k < modes.size(); ++k) {
    found.radii[k] =
        modes[k].value > 0 ? first_radius(found, modes[k], landscape.grain()) : HUGE_VAL;
    (found.radii[k] < landscape.remoteness(site.point) ? open : doubtful).push_back(k);
  }
  for (int round = 0; round < most_rounds && !open.empty(); ++round) {
    std::vector<Point> points;
    for (const std::size_t k : open) {
      points.push_back(moved(site.point, found.radii[k], modes[k].direction));
      points.push_back(moved(site.point, -found.radii[k], modes[k].direction));
    }
    const std::vector<Site> probes = landscape.risks(points);
    if (const auto lower =
            std::ranges::find_if(probes, [&](const Site& side) { return side.is_below(site); });
        lower != probes.end()) {
      found.kind = Checked::Kind::ledge;
      found.way_down = lower->point;
      return doubtful;
    }
    for (std::size_t i = 0; const std::size_t k : std::exchange(open, {})) {
      const auto sides = std::span(probes).subspan(2 * i++, 2);
      if (std::ranges::any_of(sides, [&](const Site& side) { return side.is_level_with(site); })) {
        found.radii[k] *= widening;
        open.push_back(k);
      } else if (!is_explained(landscape, found, k, sides)) {
        doubtful.push_back(k);
      }
    }
  }
  doubtful.insert(doubtful.end(), open.begin(), open.end());
  std::ranges::sort(doubtful);
  return doubtful;
}

/// A slope can be too small for doubles, as where exp(−b·x) has died out on every row. A level
/// floor that ends is suspect, so it is held to every digit. An endless one is not: columns that
/// are collinear as decimals are not quite so as doubles.
bool has_hidden_slope(Landscape& landscape, const Checked& found,
                      const std::vector<std::size_t>& doubtful) {
  const std::vector<Mode>& modes = found.site.curvature.modes;
  const double rounding = rounding_of_point * landscape.remoteness(found.site.point);
  Point box(modes.size(), found.has_ends ? 0 : clear_distance * rounding);
  std::vector<Mode> firm;
  for (std::size_t k = 0; k < modes.size(); ++k) {
    if (found.has_ends && !std::ranges::binary_search(doubtful, k)) {
      firm.push_back(modes[k]);
      continue;
    }
    for (std::size_t j = 0; j < box.size(); ++j) {
      box[j] += found.radii[k] * std::abs(modes[k].direction[j]);
    }
  }
  return found.kink_width == 0 &&
         landscape.has_hidden_slope(found.site.point, box, std::move(firm));
}

}  // namespace

Checked last_check(Landscape& landscape, Descent descent) {
  Checked found{.site = std::move(descent.end), .kink_width = descent.kink_width};
  found.radii.resize(found.site.point.size());
  found.trail = {found.site.point};
  const std::vector<std::size_t> doubtful = probe(landscape, found);
  const auto stands = [&] { return found.kind == Checked::Kind::minimum; };
  for (const std::size_t mode : doubtful) {
    found.radii[mode] = 0;
    if (stands()) {
      explore(landscape, mode, found);
    }
  }
  if (stands() && (doubtful.size() > 1 || found.kink_width > 0)) {
    look_between_modes(landscape, found);
  }
  // Without kinks a floor has no reason to end, and no digits can clear one that has no firm walls.
  if (stands() && found.has_ends && found.is_degenerate && !landscape.has_kinks()) {
    found.kind = Checked::Kind::unclear;
  }
  if (stands() && !doubtful.empty() && has_hidden_slope(landscape, found, doubtful)) {
    found.kind = Checked::Kind::plateau;
  }
  return found;
}

}  // namespace sgdcheck::minima
