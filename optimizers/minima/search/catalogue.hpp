#pragma once

#include <optional>
#include <vector>

#include <sgdcheck/optimizers/minima/search/last_check.hpp>
#include <sgdcheck/optimizers/mixture/labels.hpp>

namespace sgdcheck::minima {

struct Destination {
  int minimum = no_cluster;
  Fate fate = Fate::settled;
};

/// The distinct critical points that descents have met. Its points are unscaled.
class Catalogue {
 public:
  Catalogue(const Model& model, const ExpectedLoss& loss) : landscape_(model, loss) {}

  void allow(double more_work) { budget_ = landscape_.work() + more_work; }
  bool is_spent() const;
  /// Whether the work allowed would last for this many Newton steps.
  bool affords(double steps) const;

  std::vector<Destination> follow(std::vector<Point> starts, const DescentSettings& settings = {});

  /// In the order of `Destination::minimum`. Their derivatives and radii stay scaled.
  std::vector<Checked> minima() const;
  /// The lowest few ends that led to no minimum, lowest first.
  const std::vector<Site>& strays() const { return strays_; }

 private:
  struct Entry {
    Checked checked;
    Destination destination;
  };

  Destination place(Descent descent, const DescentSettings& settings);
  std::optional<Destination> enter(Checked found);
  std::optional<Destination> recall(const Descent& descent);
  bool is_same_point(const Site& site, const Checked& known) const;
  void keep_stray(const Site& site);

  Landscape landscape_;
  std::vector<Entry> entries_;
  std::vector<Site> strays_;
  double budget_ = 0;
  int minima_ = 0;
};

}  // namespace sgdcheck::minima
