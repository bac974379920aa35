#pragma once

#include <cstdint>
#include <vector>

#include <sgdcheck/optimizers/minima/expected_loss.hpp>
#include <sgdcheck/optimizers/minima/search/points.hpp>

namespace sgdcheck::minima {

/// A point with the risk and its derivatives there.
struct Site {
  Point point;
  double risk = 0;
  Point gradient;
  Square hessian;  ///< Empty until asked for.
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

  /// The risk is NaN where it or the gradient is not finite.
  std::vector<Site> sites(const std::vector<Point>& points);
  Site site(const Point& point) { return sites({point}).front(); }
  void add_hessians(const std::vector<Site*>& sites);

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

/// Uniform in the starting box, unscaled.
std::vector<Point> points_in_box(const Model& model, std::size_t count, std::uint64_t seed);

/// The loss on few enough rows for thousands of Newton steps.
ExpectedLoss stand_in(const Model& model, const ExpectedLoss& loss);

/// Half the width of the variable's range, or a size for it if it starts at one value.
double unit_of(const Variable& variable);

}  // namespace sgdcheck::minima
