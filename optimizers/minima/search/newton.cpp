#include <sgdcheck/optimizers/minima/search/newton.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace sgdcheck::minima {
namespace {

// These steer the search. What it finds is listed only after the last check.
// Lengths, in half-widths of the box.
constexpr double first_radius = 0.02;
constexpr double largest_radius = 0.25;  // Times the remoteness.
constexpr double short_step = 1e-10;
constexpr double least_radius = 1e-12;
constexpr double infinity = 1e20;
// Counts of steps.
constexpr int most_short_steps = 20;
constexpr int most_idle_steps = 25;
/// A negative eigenvalue below this share of the largest may be rounding.
constexpr double clear_saddle = 1e-8;
/// On x^p the risk is less than twice what Newton's step promises above its minimum.
constexpr double gain_per_promise = 4;

// The gradient along each mode, or 0 where rounding its terms or the point changes it by as much.
Point slopes_along(const Site& at) {
  constexpr double rounding = 4 * std::numeric_limits<double>::epsilon();
  const Curvature& curvature = at.curvature;
  const double jitter = std::sqrt(gross_form(curvature.hessian, at.point));
  Point slopes;
  for (const auto& [value, v] : curvature.modes) {
    const double floor =
        gross_inner(v, curvature.gross_slopes) + std::sqrt(std::abs(value)) * jitter;
    const double slope = inner(v, at.gradient);
    slopes.push_back(std::abs(slope) > rounding * floor ? slope : 0);
  }
  return slopes;
}

Point damped_step(const std::vector<Mode>& modes, const Point& slopes, double damping) {
  Point step(slopes.size());
  for (std::size_t i = 0; i < step.size(); ++i) {
    step[i] = slopes[i] == 0 ? 0 : -slopes[i] / (std::abs(modes[i].value) + damping);
  }
  return step;
}

// The least damping that keeps the step along every mode within the radius.
double damping_for(const std::vector<Mode>& modes, const Point& slopes, double radius) {
  double damping = 0;
  for (std::size_t i = 0; i < slopes.size(); ++i) {
    damping = std::max(damping, std::abs(slopes[i]) / radius - std::abs(modes[i].value));
  }
  return damping;
}

class Walker {
 public:
  Walker(Site start, double width)
      : result_{.end = std::move(start)},
        radius_(width > 0 ? std::min(first_radius, 100 * width) : first_radius),
        least_radius_(least_radius * radius_ / first_radius) {
    if (std::isnan(at().risk)) {
      finish(Fate::undefined);
    }
  }

  Site& at() { return result_.end; }
  bool is_done() const { return is_done_; }
  Descent result() && { return std::move(result_); }
  Point trial() const { return moved(result_.end.point, 1, step_); }

  void propose() {
    const std::vector<Mode>& modes = at().curvature.modes;
    if (modes.empty()) {
      finish(Fate::stuck);
      return;
    }
    const Point slopes = slopes_along(at());
    const Point full = damped_step(modes, slopes, 0);
    full_promise_ = -inner(full, slopes) / 2;
    const bool is_short = length(full) <= short_step;
    is_sliding_ = is_short && radius_ > short_step &&
                  modes.front().value < -clear_saddle * std::abs(modes.back().value);
    has_converged_ = is_short && !is_sliding_ && (is_level() || ++short_steps_ > most_short_steps);
    Point along = damped_step(modes, slopes, damping_for(modes, slopes, radius_));
    if (is_sliding_) {
      along[0] = std::copysign(radius_, along[0]);
    }
    step_.assign(along.size(), 0);
    promise_ = 0;
    reach_ = 0;
    for (std::size_t i = 0; i < along.size(); ++i) {
      step_ = moved(std::move(step_), along[i], modes[i].direction);
      promise_ -= along[i] * (slopes[i] + modes[i].value * along[i] / 2);
      reach_ = std::max(reach_, std::abs(along[i]));
    }
  }

  void judge(Site next, double remoteness) {
    const bool is_defined = !std::isnan(next.risk);
    if (has_converged_) {
      if (is_defined) {
        next.curvature = std::move(at().curvature);
        at() = std::move(next);
      }
      finish(Fate::settled);
      return;
    }
    const double agreement = gain(next) / promise_;
    if (is_defined && agreement > 0.1) {
      accept(std::move(next), agreement, remoteness);
    } else if (is_defined && is_level() && !is_sliding_) {
      finish(Fate::settled);
    } else if (radius_ = reach_ / 4; !(radius_ > least_radius_)) {
      finish(Fate::stuck);
    }
  }

 private:
  /// Whether rounding would hide all that is left to gain.
  bool is_level() const { return full_promise_ <= result_.end.curvature.rounding; }

  // The fall in risk. Where rounding would hide it, the trapezoid rule on the gradients gives it.
  double gain(const Site& next) {
    const double fall = at().risk - next.risk;
    if (std::abs(fall) > 2 * at().curvature.rounding) {
      return fall;
    }
    return -(inner(at().gradient, step_) + inner(next.gradient, step_)) / 2;
  }

  void accept(Site next, double agreement, double remoteness) {
    // Near a minimum, however flat, the steps shrink. On a plateau they do not.
    idle_steps_ = is_level() && reach_ > 0.98 * last_reach_ ? idle_steps_ + 1 : 0;
    last_reach_ = reach_;
    if (agreement < 0.4) {
      radius_ = reach_ / 2;
    } else if (agreement > 0.75) {
      radius_ = std::min(std::max(radius_, 2 * reach_), largest_radius * remoteness);
    }
    at() = std::move(next);
    if (remoteness > infinity || idle_steps_ > most_idle_steps) {
      finish(Fate::ran_away);
    }
  }

  void finish(Fate fate) {
    result_.fate = fate;
    at().error = fate == Fate::settled ? gain_per_promise * full_promise_ : 0;
    is_done_ = true;
  }

  Descent result_;
  Point step_;
  double radius_;
  double least_radius_;
  double promise_ = 0;       // The fall in risk that the quadratic model predicts for the step.
  double full_promise_ = 0;  // The same without the trust region.
  double reach_ = 0;         // The step's largest part along a mode.
  double last_reach_ = 0;
  int idle_steps_ = 0;
  int short_steps_ = 0;
  bool has_converged_ = false;
  bool is_sliding_ = false;  // Off a saddle, where the gradient shows no way.
  bool is_done_ = false;
};

void advance(Landscape& landscape, std::vector<Walker*>& active, double width) {
  std::vector<Site*> fresh;
  for (Walker* walker : active) {
    if (walker->at().curvature.hessian.empty()) {
      fresh.push_back(&walker->at());
    }
  }
  landscape.add_curvatures(fresh, width);
  for (Walker* walker : active) {
    walker->propose();
  }
  std::erase_if(active, std::mem_fn(&Walker::is_done));

  std::vector<Point> trials(active.size());
  std::ranges::transform(active, trials.begin(), &Walker::trial);
  std::vector<Site> sites = landscape.sites(trials, width);
  for (std::size_t i = 0; i < active.size(); ++i) {
    active[i]->judge(std::move(sites[i]), landscape.remoteness(trials[i]));
  }
  std::erase_if(active, std::mem_fn(&Walker::is_done));
}

}  // namespace

std::vector<Descent> newton(Landscape& landscape, const std::vector<Point>& starts, int most_steps,
                            double width) {
  std::vector<Walker> walkers;
  walkers.reserve(starts.size());
  std::vector<Walker*> active;
  for (Site& start : landscape.sites(starts, width)) {
    if (!walkers.emplace_back(std::move(start), width).is_done()) {
      active.push_back(&walkers.back());
    }
  }
  for (int step = 0; step < most_steps && !active.empty(); ++step) {
    advance(landscape, active, width);
  }
  std::vector<Descent> descents;
  descents.reserve(walkers.size());
  for (Walker& walker : walkers) {
    descents.push_back(std::move(walker).result());
  }
  return descents;
}

}  // namespace sgdcheck::minima
