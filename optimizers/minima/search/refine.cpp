#include <sgdcheck/optimizers/minima/search/refine.hpp>

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include <sgdcheck/optimizers/minima/box.hpp>
#include <sgdcheck/optimizers/minima/rows.hpp>
#include <sgdcheck/optimizers/minima/search/catalogue.hpp>
#include <sgdcheck/optimizers/minima/search/noise_corners.hpp>

namespace sgdcheck::minima {
namespace {

// In arithmetic operations.
constexpr double chains_budget = 1e10;
constexpr double scouting_budget = 2e9;
constexpr double polishing_budget = 1e11;
constexpr double looking_budget = 1e9;

constexpr std::size_t scouts = 1024;
constexpr std::ptrdiff_t least_scouts = 128;
constexpr double steps_of_a_descent = 30;
constexpr std::size_t first_batch = 32;
constexpr std::size_t largest_batch = 512;
constexpr std::size_t chains_retried_on_all_rows = 4;
constexpr int steps_of_a_retry = 100;
constexpr std::size_t minima_to_resolve = 8;
constexpr double horizon = 1e8;  // In half-widths of the box.

// An entry for each chain looked at; empty if it diverged.
using Destinations = std::vector<std::optional<Destination>>;

Destinations follow_chains(const Model& model, const Samples& ends, Catalogue& catalogue) {
  Destinations result;
  catalogue.allow(chains_budget);
  while (result.size() < ends.size() && (result.empty() || !catalogue.is_spent())) {
    const std::size_t first = result.size();
    result.resize(std::min(ends.size(), first + std::clamp(first / 4, first_batch, largest_batch)));
    std::vector<std::size_t> chains;
    std::vector<Point> starts;
    for (std::size_t chain = first; chain < result.size(); ++chain) {
      if (!has_diverged(model, ends, chain)) {
        chains.push_back(chain);
        starts.push_back(sample_at(ends, chain));
      }
    }
    for (std::size_t i = 0; const Destination& found : catalogue.follow(std::move(starts))) {
      result[chains[i++]] = found;
    }
  }
  return result;
}

// Chains can jump over a narrow well or be shaken out of a shallow one; a descent is not.
void scout(const Model& model, std::uint64_t seed, std::ptrdiff_t least, Catalogue& catalogue) {
  const std::vector<Point> starts = points_in_box(model, scouts, seed);
  for (auto first = starts.begin();
       first != starts.end() && (first < starts.begin() + least || !catalogue.is_spent());
       first += first_batch) {
    catalogue.follow({first, first + first_batch});
  }
}

std::vector<std::size_t> lowest_first(const std::vector<Checked>& minima) {
  std::vector<std::size_t> order(minima.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return minima[i].site.risk; });
  return order;
}

Samples lowest_points(const std::vector<Checked>& minima, std::size_t dimension) {
  std::vector<Point> points;
  for (const std::size_t i : lowest_first(minima)) {
    points.push_back(minima[i].site.point);
  }
  points.resize(std::min(points.size(), minima_to_resolve));
  return samples_of(points, dimension);
}

// Moves the destinations from the minima of the stand-in to those of the loss itself.
void polish(const std::vector<Checked>& rough, const Samples& ends, Catalogue& exact,
            Destinations& destinations) {
  exact.allow(polishing_budget);
  std::vector<Destination> polished(rough.size(), {.fate = Fate::unfinished});
  for (const std::size_t i : lowest_first(rough)) {
    if (!exact.is_spent()) {
      polished[i] = exact.follow({rough[i].site.point}).front();
    }
  }
  std::size_t retried = 0;
  for (std::size_t chain = 0; chain < destinations.size(); ++chain) {
    auto& destination = destinations[chain];
    if (destination && destination->minimum != no_cluster) {
      destination = polished[destination->minimum];
    } else if (destination && retried++ < chains_retried_on_all_rows && !exact.is_spent()) {
      // A subset can lack a minimum that all rows have, as when it alone is separable.
      destination =
          exact.follow({sample_at(ends, chain)}, {.most_steps = steps_of_a_retry}).front();
    }
  }
}

/// The lowest of the points and of as many chains' ends as are affordable.
std::optional<Site> lowest_of(std::vector<Point> points, const Samples& ends,
                              const ExpectedLoss& loss) {
  const auto affordable = static_cast<std::size_t>(looking_budget / loss.cost());
  for (std::size_t chain = 0; chain < std::min(ends.size(), affordable); ++chain) {
    points.push_back(sample_at(ends, chain));
  }
  std::optional<Site> lowest;
  const Samples risks = loss.risks(samples_of(points, ends.dimension()));
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Site site{points[i], risks.coordinate(0)[i], risks.coordinate(1)[i]};
    if (all_finite(site.point) && std::isfinite(site.risk + site.error) &&
        (!lowest || site.risk + site.error < lowest->risk + lowest->error)) {
      lowest = site;
    }
  }
  return lowest;
}

/// Descends from a point that is lower than every minimum, with ever less rounding of kinks, in
/// case that hid a well. Returns the lowest point that stays so.
std::optional<LowerPoint> follow_lowest(std::optional<Site> lowest, Catalogue& exact) {
  const auto is_lower = [&] {
    if (!exact.strays().empty() && (!lowest || exact.strays().front().is_below(*lowest))) {
      lowest = exact.strays().front();
    }
    return lowest && std::ranges::all_of(exact.minima(), [&](const Checked& minimum) {
             return lowest->is_below(minimum.site);
           });
  };
  for (const double width : {1e-3, 1e-6, 1e-9}) {
    if (is_lower() && lowest) {
      exact.follow({lowest->point}, {.first_width = width});
    }
  }
  return is_lower() && lowest ? std::optional(LowerPoint{lowest->point, lowest->risk})
                              : std::nullopt;
}

}  // namespace

bool has_diverged(const Model& model, const Samples& ends, std::size_t chain) {
  for (std::size_t j = 0; j < ends.dimension(); ++j) {
    const Variable& variable = model.variables[j];
    if (!(std::abs(ends.coordinate(j)[chain] - variable.low) <= horizon * unit_of(variable))) {
      return true;
    }
  }
  return false;
}

Refinement refine(const Model& model, ExpectedLoss& loss, const Samples& ends, std::uint64_t seed) {
  const ExpectedLoss cheap = stand_in(model, loss);
  Catalogue catalogue(model, cheap);
  Destinations destinations = follow_chains(model, ends, catalogue);
  if (std::ranges::any_of(destinations, [](const auto& found) { return found.has_value(); })) {
    catalogue.allow(scouting_budget);
    scout(model, seed, catalogue.affords(first_batch) ? least_scouts : 0, catalogue);
  }
  std::vector<Point> strays;
  for (const Site& stray : catalogue.strays()) {
    strays.push_back(stray.point);
  }
  const std::vector<Checked> rough = catalogue.minima();
  if (!rough.empty()) {
    loss = loss.resolved_at(lowest_points(rough, ends.dimension()));
  }
  if (cheap.cost() < loss.cost()) {
    catalogue = Catalogue(model, loss);
    polish(rough, ends, catalogue, destinations);
    catalogue.allow(scouting_budget);
    if (catalogue.affords(first_batch * steps_of_a_descent)) {
      scout(model, seed, 0, catalogue);
    }
  }
  Refinement result{.lower_point = follow_lowest(lowest_of(strays, ends, loss), catalogue)};
  result.minima = catalogue.minima();
  sharpen_noise_corners(model, loss, result.minima);
  for (const auto& destination : destinations) {
    result.labels.push_back(destination ? destination->minimum : no_cluster);
    if (destination && destination->minimum == no_cluster) {
      ++result.failures[destination->fate];
    }
  }
  return result;
}

}  // namespace sgdcheck::minima
