#include <sgdcheck/optimizers/minima/search/catalogue.hpp>

#include <algorithm>
#include <utility>

#include <sgdcheck/optimizers/minima/search/valley.hpp>

namespace sgdcheck::minima {
namespace {

constexpr std::size_t most_critical_points = 1000;
constexpr std::size_t longest_trail = 1000;
constexpr std::size_t most_ledges = 8;
constexpr std::size_t most_strays = 4;
/// In half-widths of the box. Closer points are one, however small the errors.
constexpr double resolution = 1e-6;

}  // namespace

bool Catalogue::is_spent() const {
  return landscape_.work() > budget_ || entries_.size() >= most_critical_points;
}

bool Catalogue::affords(double steps) const {
  return landscape_.work() + steps * landscape_.step_work() <= budget_;
}

std::vector<Destination> Catalogue::follow(std::vector<Point> starts,
                                           const DescentSettings& settings) {
  for (Point& start : starts) {
    start = landscape_.scaled(start);
  }
  std::vector<Destination> destinations;
  for (Descent& descent : descend(landscape_, starts, settings)) {
    destinations.push_back(place(std::move(descent), settings));
  }
  return destinations;
}

std::vector<Checked> Catalogue::minima() const {
  std::vector<Checked> result;
  for (const Entry& entry : entries_) {
    if (entry.checked.kind == Checked::Kind::minimum) {
      result.push_back(entry.checked);
      result.back().site.point = landscape_.unscaled(entry.checked.site.point);
    }
  }
  return result;
}

Destination Catalogue::place(Descent descent, const DescentSettings& settings) {
  // Each turn ends lower than the last, and most end at once.
  std::vector<std::size_t> ledges;
  std::optional<Destination> found;
  while (!found) {
    if (descent.fate != Fate::settled || ledges.size() > most_ledges) {
      found = {.fate = descent.fate};
    } else if (found = recall(descent); !found) {
      found = enter(last_check(landscape_, descent));
    }
    if (!found) {
      ledges.push_back(entries_.size() - 1);
      keep_stray(landscape_.risks({entries_.back().checked.way_down}).front());
      descent = descend(landscape_, {entries_.back().checked.way_down}, settings).front();
    }
  }
  for (const std::size_t ledge : ledges) {
    entries_[ledge].destination = *found;
  }
  if (found->minimum == no_cluster) {
    keep_stray(descent.end);
  }
  return *found;
}

// Empty for a ledge, whose destination is further down.
std::optional<Destination> Catalogue::enter(Checked found) {
  Entry& entry = entries_.emplace_back(Entry{.checked = std::move(found)});
  switch (entry.checked.kind) {
    case Checked::Kind::ledge:
      return std::nullopt;
    case Checked::Kind::minimum:
      entry.destination.minimum = minima_++;
      break;
    case Checked::Kind::plateau:
      entry.destination.fate = Fate::ran_away;
      break;
    case Checked::Kind::unclear:
      entry.destination.fate = Fate::stuck;
      break;
  }
  return entry.destination;
}

bool Catalogue::is_same_point(const Site& site, const Checked& known) const {
  const Point offset = moved(site.point, -1, known.site.point);
  const double least = resolution * landscape_.remoteness(known.site.point);
  if (known.kind != Checked::Kind::minimum) {
    return length(offset) <= least && !site.is_below(known.site);
  }
  return std::ranges::equal(
      known.site.curvature.modes, known.radii, [&](const Mode& mode, double radius) {
        return std::abs(inner(offset, mode.direction)) <= std::max(radius, least);
      });
}

std::optional<Destination> Catalogue::recall(const Descent& descent) {
  const Site& site = descent.end;
  for (auto& [known, destination] : entries_) {
    if (is_same_point(site, known)) {
      if (site.is_below(known.site)) {
        keep_stray(site);
      }
      return destination;
    }
  }
  for (auto& [set, destination] : entries_) {
    if (set.flat_directions == 0 || !site.is_level_with(set.site)) {
      continue;
    }
    if (set.kind != Checked::Kind::minimum) {
      return Destination{.fate = destination.fate};
    }
    if (is_connected(landscape_, site, set)) {
      if (set.trail.size() < longest_trail) {
        set.trail.push_back(site.point);
      }
      // A set is shown by a point in the box, if one is known.
      if (landscape_.remoteness(site.point) < landscape_.remoteness(set.site.point)) {
        set.site = site;
        set.kink_width = descent.kink_width;
      }
      return destination;
    }
  }
  return std::nullopt;
}

void Catalogue::keep_stray(const Site& site) {
  if (!std::isnan(site.risk)) {
    strays_.insert(std::ranges::upper_bound(strays_, site.risk, {}, &Site::risk),
                   {landscape_.unscaled(site.point), site.risk, site.error});
    strays_.resize(std::min(strays_.size(), most_strays));
  }
}

}  // namespace sgdcheck::minima
