#pragma once

#include <optional>
#include <vector>

#include <sgdcheck/optimizers/minima/search/curvature.hpp>

namespace sgdcheck::minima {

/// A point with the risk and its derivatives there.
struct Site {
  Point point;
  double risk = 0;
  double error = 0;  ///< A bound on that of the risk, where one was asked for.
  Point gradient;
  Curvature curvature;  ///< Empty until asked for.

  bool is_below(const Site& other) const { return risk + error < other.risk - other.error; }
  bool is_level_with(const Site& other) const {
    return std::abs(risk - other.risk) <= error + other.error;
  }
};

/// The expected loss in units of the starting box's half-widths. It counts the work done on it, in
/// rough arithmetic operations, so that budgets do not depend on the clock.
class Landscape {
 public:
  Landscape(const Model& model, ExpectedLoss loss);

  Point scaled(Point x) const;
  Point unscaled(Point point) const;
  /// The largest scaled coordinate, counted from the box's centre, and at least 1.
  double remoteness(const Point& point) const;
  /// A slope that is steep for this loss in the box.
  double steep_slope() const { return steep_slope_; }

  /// For each variable, a length up to 1 over which the loss changes no more than it does across
  /// the box in the gentlest variable. It is tiny for the weight of a feature such as a timestamp.
  const Point& grain() const { return grain_; }

  bool has_kinks() const { return loss_.has_kinks(); }

  /// With the risk as it is and its error, but no derivatives.
  std::vector<Site> risks(const std::vector<Point>& points);
  /// With the kinks rounded over `width`. The risk is NaN where it or the gradient is not finite.
  std::vector<Site> sites(const std::vector<Point>& points, double width = 0);
  void add_curvatures(const std::vector<Site*>& sites, double width = 0);
  /// See hidden_slope.hpp.
  bool has_hidden_slope(const Point& centre, const Point& radii, std::vector<Mode> firm);

  double work() const { return work_; }
  /// Of one Newton step at one point.
  double step_work() const;

 private:
  Samples unscaled_samples(std::vector<Point> points) const;

  ExpectedLoss loss_;
  Point centre_;
  Point units_;
  Point grain_;
  double steep_slope_ = 0;
  double work_ = 0;
};

}  // namespace sgdcheck::minima
