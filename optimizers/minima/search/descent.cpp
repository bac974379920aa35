#include <sgdcheck/optimizers/minima/search/descent.hpp>

#include <algorithm>
#include <limits>
#include <utility>

#include <tbb/parallel_for.h>

namespace sgdcheck::minima {
namespace {

// Lengths, in half-widths of the box.
constexpr double first_radius = 0.02;
constexpr double largest_radius = 0.25;
constexpr double final_step = 1e-10;
constexpr double rounding_step = 1e-7;  // A Newton step this short can fail by rounding alone.
constexpr double least_radius = 1e-12;

// The gradient along each mode, or 0 where rounding the point would change it by as much.
Point slopes_along(const std::vector<Mode>& modes, const Site& at, const Point& grain) {
  constexpr double rounding = 32 * std::numeric_limits<double>::epsilon();
  const std::size_t d = at.point.size();
  Point noise(d);
  for (std::size_t entry = 0; entry < d * d; ++entry) {
    noise[entry / d] += rounding * std::abs(at.hessian[entry]) *
                        (std::abs(at.point[entry % d]) + 0.01 * grain[entry % d]);
  }
  Point slopes(d);
  for (std::size_t i = 0; i < d; ++i) {
    double floor = 0;
    for (std::size_t j = 0; j < d; ++j) {
      floor += std::abs(modes[i].direction[j]) * noise[j];
    }
    const double slope = inner(modes[i].direction, at.gradient);
    slopes[i] = std::abs(slope) > floor ? slope : 0;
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

// The part of Newton's step that `slopes_along` hides in a very narrow valley. Rounding may not be
// as bad as feared there, so it is worth a few tries.
Point hidden_step(const std::vector<Mode>& modes, const Point& slopes, const Site& at,
                  double longest) {
  Point step(slopes.size());
  for (std::size_t i = 0; i < step.size(); ++i) {
    const auto& [value, v] = modes[i];
    const double along = -inner(v, at.gradient) / value;
    if (slopes[i] == 0 && value > resolved_curvature * gross_form(at.hessian, v) &&
        std::abs(along) < longest) {
      step = moved(std::move(step), along, v);
    }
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
  explicit Walker(Site start) : result_{.end = std::move(start)} {
    if (std::isnan(at().risk)) {
      finish(Fate::undefined);
    }
  }

  Site& at() { return result_.end; }
  bool is_done() const { return is_done_; }
  Descent result() && { return std::move(result_); }
  Point trial() const { return moved(result_.end.point, 1, step_); }

  void propose(const Landscape& landscape) {
    if (!all_finite(at().hessian)) {
      finish(Fate::stuck);
      return;
    }
    if (modes_.empty()) {
      modes_ = modes_of(at().hessian);
    }
    const Point slopes = slopes_along(modes_, at(), landscape.grain());
    newton_length_ = length(damped_step(modes_, slopes, 0));
    Point along = damped_step(modes_, slopes, damping_for(modes_, slopes, radius_));
    is_sliding_ = newton_length_ <= final_step && radius_ > rounding_step &&
                  modes_.front().value < -1e-8 * std::abs(modes_.back().value);
    if (is_sliding_) {
      along[0] = std::copysign(radius_, along[0]);
    }
    step_.assign(along.size(), 0);
    promise_ = 0;
    reach_ = 0;
    for (std::size_t i = 0; i < along.size(); ++i) {
      step_ = moved(std::move(step_), along[i], modes_[i].direction);
      promise_ -= along[i] * (slopes[i] + modes_[i].value * along[i] / 2);
      reach_ = std::max(reach_, std::abs(along[i]));
    }
    if (has_converged()) {
      const Point hidden =
          hidden_step(modes_, slopes, at(), largest_radius * landscape.remoteness(at().point));
      has_more_ = length(hidden) > final_step;
      // The first try waits for the Hessian on the floor itself, where a level direction shows.
      step_ = moved(std::move(step_), last_tries_ > 0 ? 1 : 0, hidden);
    }
  }

  void judge(Site next, double remoteness) {
    const bool is_defined = !std::isnan(next.risk);
    if (has_converged() && is_defined && has_more_ && ++last_tries_ < 6) {
      at() = std::move(next);
      modes_.clear();
      return;
    }
    if (has_converged()) {
      if (is_defined) {
        next.hessian = std::move(at().hessian);
        at() = std::move(next);
      }
      finish(Fate::settled);
      return;
    }
    const double agreement = gain(next) / promise_;
    if (is_defined && agreement > 0.1) {
      accept(std::move(next), agreement, remoteness);
    } else if (is_defined && newton_length_ <= rounding_step && !is_sliding_) {
      finish(Fate::settled);
    } else if (radius_ = reach_ / 4; !(radius_ > least_radius)) {
      finish(Fate::stuck);
    }
  }

 private:
  bool has_converged() const { return newton_length_ <= final_step && !is_sliding_; }

  // The fall in risk. Where rounding would hide it, the trapezoid rule on the gradients gives it.
  double gain(const Site& next) {
    const double fall = at().risk - next.risk;
    if (reach_ > 1e-5 && std::abs(fall) > 1e-11 * std::abs(next.risk)) {
      return fall;
    }
    return -(inner(at().gradient, step_) + inner(next.gradient, step_)) / 2;
  }

  void accept(Site next, double agreement, double remoteness) {
    // Near a minimum, however flat, the steps shrink. On a plateau they do not.
    const bool is_idle = std::abs(at().risk - next.risk) <= 1e-14 * std::abs(next.risk) &&
                         reach_ > 0.98 * last_reach_;
    idle_steps_ = is_idle ? idle_steps_ + 1 : 0;
    last_reach_ = reach_;
    if (agreement < 0.4) {
      radius_ = reach_ / 2;
    } else if (agreement > 0.75) {
      radius_ = std::min(std::max(radius_, 2 * reach_), largest_radius * remoteness);
    }
    at() = std::move(next);
    modes_.clear();
    if (remoteness > horizon || idle_steps_ > 25) {
      finish(Fate::ran_away);
    }
  }

  void finish(Fate fate) {
    result_.fate = fate;
    is_done_ = true;
  }

  Descent result_;
  std::vector<Mode> modes_;
  Point step_;
  double radius_ = first_radius;
  double newton_length_ = 0;
  double promise_ = 0;  // The fall in risk that the quadratic model predicts for the step.
  double reach_ = 0;    // The step's largest part along a mode.
  double last_reach_ = 0;
  int idle_steps_ = 0;
  int last_tries_ = 0;  // Of `hidden_step`.
  bool has_more_ = false;
  bool is_sliding_ = false;  // Off a saddle, where the gradient shows no way.
  bool is_done_ = false;
};

void advance(Landscape& landscape, std::vector<Walker*>& active) {
  std::vector<Site*> fresh;
  for (Walker* walker : active) {
    if (walker->at().hessian.empty()) {
      fresh.push_back(&walker->at());
    }
  }
  landscape.add_hessians(fresh);
  tbb::parallel_for(std::size_t{0}, active.size(),
                    [&](std::size_t i) { active[i]->propose(landscape); });
  std::erase_if(active, std::mem_fn(&Walker::is_done));

  std::vector<Point> trials(active.size());
  std::ranges::transform(active, trials.begin(), &Walker::trial);
  std::vector<Site> sites = landscape.sites(trials);
  for (std::size_t i = 0; i < active.size(); ++i) {
    active[i]->judge(std::move(sites[i]), landscape.remoteness(trials[i]));
  }
  std::erase_if(active, std::mem_fn(&Walker::is_done));
}

}  // namespace

std::vector<Descent> descend(Landscape& landscape, const std::vector<Point>& starts,
                             int most_steps) {
  std::vector<Walker> walkers;
  walkers.reserve(starts.size());
  std::vector<Walker*> active;
  for (Site& start : landscape.sites(starts)) {
    if (!walkers.emplace_back(std::move(start)).is_done()) {
      active.push_back(&walkers.back());
    }
  }
  for (int step = 0; step < most_steps && !active.empty(); ++step) {
    advance(landscape, active);
  }
  std::vector<Descent> descents;
  descents.reserve(walkers.size());
  for (Walker& walker : walkers) {
    descents.push_back(std::move(walker).result());
  }
  return descents;
}

}  // namespace sgdcheck::minima
