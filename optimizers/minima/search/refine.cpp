#include <sgdcheck/optimizers/minima/search/refine.hpp>

#include <algorithm>
#include <optional>
#include <utility>

namespace sgdcheck::minima {
namespace {

constexpr double work_budget = 1e10;
constexpr double scouting_budget = 2e9;
constexpr std::size_t scouts = 1024;
constexpr std::size_t first_batch = 32;
constexpr std::size_t largest_batch = 512;
constexpr std::size_t most_critical_points = 1000;
constexpr std::size_t longest_trail = 1000;
constexpr std::size_t chains_retried_on_all_rows = 4;

struct Destination {
  int minimum = no_cluster;
  Fate fate = Fate::settled;
};

// The distinct critical points met so far.
class Catalogue {
 public:
  Catalogue(const Model& model, const ExpectedLoss& loss) : landscape_(model, loss) {}

  bool is_spent() const {
    return landscape_.work() > budget_ || entries_.size() >= most_critical_points;
  }
  void allow(double more_work) { budget_ = landscape_.work() + more_work; }

  std::vector<Destination> follow(std::vector<Point> starts) {
    for (Point& start : starts) {
      start = landscape_.scaled(start);
    }
    std::vector<Destination> destinations;
    for (Descent& descent : descend(landscape_, starts)) {
      destinations.push_back(place(std::move(descent)));
    }
    return destinations;
  }

  std::vector<Survey> minima() const {
    std::vector<Survey> result;
    for (const Entry& entry : entries_) {
      if (entry.survey.kind == Survey::Kind::minimum) {
        result.push_back(entry.survey);
        result.back().site.point = landscape_.unscaled(entry.survey.site.point);
      }
    }
    return result;
  }

 private:
  struct Entry {
    Survey survey;
    Destination destination;
  };

  Destination place(Descent descent) {
    // Each turn ends lower than the last, and most end at once.
    std::vector<std::size_t> ledges;
    std::optional<Destination> found;
    while (!found) {
      if (descent.fate != Fate::settled || ledges.size() > 8) {
        found = {.fate = descent.fate};
      } else if (found = recall(descent.end); !found) {
        found = enter(survey(landscape_, std::move(descent.end)));
      }
      if (!found) {
        ledges.push_back(entries_.size() - 1);
        descent = std::move(descend(landscape_, {entries_.back().survey.way_down}).front());
      }
    }
    for (const std::size_t ledge : ledges) {
      entries_[ledge].destination = *found;
    }
    return *found;
  }

  // Empty for a ledge, whose destination is further down.
  std::optional<Destination> enter(Survey found) {
    Entry& entry = entries_.emplace_back(Entry{.survey = std::move(found)});
    switch (entry.survey.kind) {
      case Survey::Kind::ledge:
        return std::nullopt;
      case Survey::Kind::minimum:
        entry.destination.minimum = minima_++;
        break;
      case Survey::Kind::plateau:
        entry.destination.fate = Fate::ran_away;
        break;
      case Survey::Kind::edge:
        entry.destination.fate = Fate::stuck;
        break;
    }
    return entry.destination;
  }

  std::optional<Destination> recall(const Site& site) {
    for (const Entry& entry : entries_) {
      if (distance(site.point, entry.survey.site.point) <= entry.survey.radius) {
        return entry.destination;
      }
    }
    const double remoteness = landscape_.remoteness(site.point);
    for (auto& [set, destination] : entries_) {
      if (set.flat_directions == 0 ||
          std::abs(site.risk - set.site.risk) > set.risk_error * remoteness * remoteness) {
        continue;
      }
      if (set.kind != Survey::Kind::minimum) {
        return Destination{.fate = destination.fate};
      }
      if (is_connected(landscape_, site, set)) {
        join(set, site);
        return destination;
      }
    }
    return std::nullopt;
  }

  // A set is shown by a point in the box, if one is known.
  void join(Survey& set, const Site& site) const {
    if (set.trail.size() < longest_trail) {
      set.trail.push_back(site.point);
    }
    if (landscape_.remoteness(site.point) < landscape_.remoteness(set.site.point)) {
      set.site = site;
    }
  }

  Landscape landscape_;
  std::vector<Entry> entries_;
  double budget_ = work_budget;
  int minima_ = 0;
};

// An entry for each chain looked at; empty if it diverged.
using Destinations = std::vector<std::optional<Destination>>;

Destinations follow_chains(const Model& model, const Samples& ends, Catalogue& catalogue) {
  Destinations result;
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
void scout(const Model& model, std::uint64_t seed, Catalogue& catalogue) {
  catalogue.allow(scouting_budget);
  const std::vector<Point> starts = points_in_box(model, scouts, seed);
  for (auto first = starts.begin(); first != starts.end() && !catalogue.is_spent();
       first += first_batch) {
    catalogue.follow({first, first + first_batch});
  }
}

// Moves the destinations from the minima of a subset of the rows to those of all rows.
void polish(const std::vector<Survey>& rough, const Samples& ends, Catalogue& exact,
            Destinations& destinations) {
  std::vector<Point> starts(rough.size());
  std::ranges::transform(rough, starts.begin(), [](const Survey& s) { return s.site.point; });
  const std::vector<Destination> polished = exact.follow(std::move(starts));
  std::size_t retried = 0;
  for (std::size_t chain = 0; chain < destinations.size(); ++chain) {
    auto& destination = destinations[chain];
    if (destination && destination->minimum != no_cluster) {
      destination = polished[destination->minimum];
    } else if (destination && retried++ < chains_retried_on_all_rows && !exact.is_spent()) {
      // A subset can lack a minimum that all rows have, as when it alone is separable.
      destination = exact.follow({sample_at(ends, chain)}).front();
    }
  }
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

Refinement refine(const Model& model, const ExpectedLoss& loss, const Samples& ends,
                  std::uint64_t seed) {
  const ExpectedLoss cheap = stand_in(model, loss);
  Catalogue catalogue(model, cheap);
  Destinations destinations = follow_chains(model, ends, catalogue);
  if (std::ranges::any_of(destinations, [](const auto& found) { return found.has_value(); })) {
    scout(model, seed, catalogue);
  }
  Refinement result{.minima = catalogue.minima()};
  if (cheap.cost() < loss.cost()) {
    Catalogue exact(model, loss);
    polish(result.minima, ends, exact, destinations);
    result.minima = exact.minima();
  }
  for (const auto& destination : destinations) {
    result.labels.push_back(destination ? destination->minimum : no_cluster);
    if (destination && destination->minimum == no_cluster) {
      ++result.failures[destination->fate];
    }
  }
  return result;
}

}  // namespace sgdcheck::minima
