#include <sgdcheck/optimizers/minima/search/descent.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include <sgdcheck/optimizers/minima/search/newton.hpp>

namespace sgdcheck::minima {
namespace {

constexpr double narrowing = 10;
/// Times the finest grain.
constexpr double least_width = 1e-13;
/// Rounding a kink no longer matters once it changes the risk by at most this many errors. Closer
/// to them, the rounding of doubles would hide the kink's curvature.
constexpr double harmless_errors = 1000;

std::vector<Point> ends_of(const std::vector<Descent>& descents) {
  std::vector<Point> points(descents.size());
  std::ranges::transform(descents, points.begin(), [](const Descent& d) { return d.end.point; });
  return points;
}

/// One descent through ever narrower roundings of the kinks.
class Continuation {
 public:
  explicit Continuation(Point start) : next_start_(std::move(start)) {}

  const Point& next_start() const { return next_start_; }
  Descent result() && { return std::move(last_); }

  /// `plain` has the risk as it is at the descent's end. Returns whether to go on.
  bool take(Descent descent, const Site& plain, double width, bool is_last) {
    const double gap = std::abs(descent.end.risk - plain.risk);
    const bool is_harmless = gap <= harmless_errors * descent.end.curvature.rounding;
    const bool is_repeat = std::exchange(was_harmless_, is_harmless || gap == 0) && was_harmless_;
    if (has_sharpened(last_.end.curvature, descent.end.curvature)) {
      descent.kink_width = width;
    }
    // At a kink, the minimum moves in proportion to the width.
    drift_ = last_.end.point.empty() || descent.fate != Fate::settled || last_.fate != Fate::settled
                 ? Point(plain.point.size())
                 : moved(descent.end.point, -1, last_.end.point);
    next_start_ = moved(descent.end.point, 1 / narrowing, drift_);
    // Beside a jump, most of what is left to gain is not in the gap. It shrinks as the width does.
    const double to_gain =
        has_run_ ? 2 * std::abs(last_.end.risk - plain.risk) / (narrowing - 1) : 0;
    rounded_risk_ = descent.end.risk;
    last_ = std::move(descent);
    last_.end.risk = plain.risk;
    last_.end.error += plain.error + std::fmax(gap, 0) + (is_at_kink() ? std::fmax(to_gain, 0) : 0);
    // A first width cannot tell a kink from a smooth minimum, unless it changes nothing at all.
    const bool is_done = last_.fate == Fate::settled && (gap == 0 || (is_harmless && has_run_));
    has_run_ = true;
    return !(is_done || is_repeat || is_last || last_.fate == Fate::undefined);
  }

  /// Where the minimum would be at the width 0, and beyond, in case that is just outside an edge.
  static constexpr std::array limits{1.0, 1.001, 1.1, 2.0};
  Point limit(double factor) const {
    return moved(last_.end.point, factor / (narrowing - 1), drift_);
  }
  bool is_at_kink() const { return last_.kink_width > 0; }

  void consider(const Site& limit) {
    Site& end = last_.end;
    if (limit.risk < end.risk || (std::isnan(end.risk) && !std::isnan(limit.risk))) {
      end.error = std::fmax(end.error, limit.error + std::abs(limit.risk - rounded_risk_));
      end.point = limit.point;
      end.risk = limit.risk;
    }
  }

 private:
  Point next_start_;
  Point drift_;
  Descent last_;
  double rounded_risk_ = 0;
  bool has_run_ = false;
  bool was_harmless_ = false;
};

void take_limits(Landscape& landscape, std::vector<Continuation>& all) {
  std::vector<Continuation*> owners;
  std::vector<Point> points;
  for (Continuation& continuation : all) {
    for (const double factor : Continuation::limits) {
      if (continuation.is_at_kink()) {
        owners.push_back(&continuation);
        points.push_back(continuation.limit(factor));
      }
    }
  }
  for (std::size_t i = 0; const Site& limit : landscape.risks(points)) {
    owners[i++]->consider(limit);
  }
}

}  // namespace

std::vector<Descent> descend(Landscape& landscape, const std::vector<Point>& starts,
                             const DescentSettings& settings) {
  std::vector<Continuation> all(starts.begin(), starts.end());
  std::vector<Continuation*> active;
  active.reserve(all.size());
  for (Continuation& continuation : all) {
    active.push_back(&continuation);
  }
  const double last_width = least_width * std::ranges::min(landscape.grain());
  double width = landscape.has_kinks() ? settings.first_width : 0;
  for (; !active.empty(); width /= narrowing) {
    std::vector<Point> points(active.size());
    std::ranges::transform(active, points.begin(), &Continuation::next_start);
    std::vector<Descent> descents = newton(landscape, points, settings.most_steps, width);
    const std::vector<Site> plain = landscape.risks(ends_of(descents));
    for (std::size_t i = 0; i < active.size(); ++i) {
      if (!active[i]->take(std::move(descents[i]), plain[i], width, width <= last_width)) {
        active[i] = nullptr;
      }
    }
    std::erase(active, nullptr);
  }
  take_limits(landscape, all);
  std::vector<Descent> descents;
  for (Continuation& continuation : all) {
    Descent& descent = descents.emplace_back(std::move(continuation).result());
    if (descent.fate == Fate::settled && std::isnan(descent.end.risk)) {
      descent.fate = Fate::undefined;
    }
  }
  return descents;
}

}  // namespace sgdcheck::minima
