#include <sgdcheck/optimizers/minima/smoothing.hpp>

#include <random>

#include <sgdcheck/optimizers/minima/box.hpp>
#include <sgdcheck/optimizers/minima/noise_grid.hpp>
#include <sgdcheck/optimizers/minima/search/points.hpp>

namespace sgdcheck::minima {
namespace {

constexpr std::size_t sample_count = 32;
/// Beyond this many widths from a corner, rounding it changes no double.
constexpr int reach = 20;
/// The slope outside a root's domain, in typical slopes of the loss.
constexpr int wall_slope = 1000;
/// A width of 0 becomes one whose square is still a double.
constexpr double least_width = 1e-140;

/// What rounding a corner adds to max(c, 0), with the width e: softplus less the ramp.
Real fillet(const Real& c, const Real& e) {
  return e / 2 * log(1 + exp(-2 * min(abs(c) / e, reach)));
}

Real softplus(const Real& c, const Real& e) { return max(c, 0) + fillet(c, e); }

/// `below` where c < 0 and `above` elsewhere, by a logistic step whose tails keep their digits.
Real blend(const Real& c, const Real& e, const Real& below, const Real& above) {
  const Real own = branch(Op::if_less, c, 0, below, above);
  const Real other = branch(Op::if_less, c, 0, above, below);
  const Real odds = exp(-2 * min(abs(c) / e, reach));
  return branch(Op::if_less, abs(c), reach * e, own + (other - own) * (odds / (1 + odds)), own);
}

/// The values of all steps at random inputs, and again with the variables or the noise redrawn.
class Sampler {
 public:
  Sampler(const Model& model, const Tape& tape) {
    const std::vector<Point> points = points_in_box(model, 2 * sample_count, 0);
    const Samples noise = quasi_random_noise(model.noise, 2 * sample_count);
    std::mt19937_64 random(0);  // NOLINT(cert-*)
    for (std::size_t i = 0; i < sample_count; ++i) {
      const Point row =
          model.data ? sample_at(*model.data, random() % model.data->size()) : Point{};
      const auto at = [&](std::size_t point, std::size_t node) {
        return to_doubles(tape.values(
            joined(joined(from_doubles(points[point]), from_doubles(sample_at(noise, node))),
                   from_doubles(row))));
      };
      base_.push_back(at(i, i));
      moved_.push_back(at(i + sample_count, i));
      redrawn_.push_back(at(i, random() % noise.size()));
    }
  }

  using Quantity = std::function<double(const Point& values)>;

  double change_with_variables(const Quantity& quantity) const { return change(quantity, moved_); }
  double change_with_noise(const Quantity& quantity) const { return change(quantity, redrawn_); }
  bool always(const std::function<bool(const Point& values)>& holds) const {
    return std::ranges::all_of(base_, holds) && std::ranges::all_of(moved_, holds);
  }

 private:
  /// The median of those that are not 0.
  double change(const Quantity& quantity, const std::vector<Point>& others) const {
    Point changes;
    for (std::size_t i = 0; i < sample_count; ++i) {
      changes.push_back(std::abs(quantity(base_[i]) - quantity(others[i])));
    }
    std::erase(changes, 0.0);
    const double median = quantile(changes, 0.5);
    return median > 0 ? median : 1;
  }

  std::vector<Point> base_;
  std::vector<Point> moved_;
  std::vector<Point> redrawn_;
};

class Smoother {
 public:
  Smoother(const Model& model, const TracedLoss& loss, SmoothedLoss& result)
      : model_(model),
        inputs_(loss.inputs()),
        tape_(inputs_, {loss.value}),
        result_(result),
        on_variables_(dependence(tape_, [&](std::size_t i) { return i < loss.x.size(); })),
        on_noise_(dependence(tape_, [&](std::size_t i) {
          const std::size_t k = i - loss.x.size();
          return k < model.noise.size() && model.noise[k].kind != NoiseVariable::Kind::rademacher;
        })) {}

  Real smoothed(bool rounds_kinks) {
    rounds_kinks_ = rounds_kinks;
    walls_.assign(inputs_.size(), 0);
    const Real value = rewritten(tape_, inputs_, [this](std::size_t i, const Vector& values) {
      const Tape::Step& step = tape_.steps()[i];
      walls_.push_back(walls_below(step, values));
      return is_root(tape_, step) ? root(step, values) : corner(step, values);
    });
    return value + walls_[tape_.outputs().front()];
  }

 private:
  const Sampler& sampler() { return sampler_ ? *sampler_ : sampler_.emplace(model_, tape_); }

  /// A root in a branch that is not taken has no wall.
  Real walls_below(const Tape::Step& step, const Vector& values) const {
    if (arity(step.op) == 0) {
      return 0;
    }
    const auto& at = step.operands;
    Real sum = walls_[at[0]];
    if (arity(step.op) > 1 && walls_[at[1]].term() != sum.term()) {
      sum += walls_[at[1]];
    }
    if (arity(step.op) == 4 && !(walls_[at[2]].is(0) && walls_[at[3]].is(0))) {
      sum += branch(step.op, values[at[0]], values[at[1]], walls_[at[2]], walls_[at[3]]);
    }
    return sum;
  }

  Real kink_width(double scale) {
    result_.has_kinks = true;
    return (result_.width + Real::floating(least_width)) * Real::floating(scale);
  }

  std::optional<Real> corner(const Tape::Step& step, const Vector& values) {
    const auto& at = step.operands;
    const bool has_two = step.op == Op::min || step.op == Op::max || step.op == Op::if_less;
    const auto depends = [&](const std::vector<bool>& on) {
      return (has_two || step.op == Op::abs) && (on[at[0]] || (has_two && on[at[1]]));
    };
    const bool is_noisy = depends(on_noise_);
    if (!is_noisy && !(rounds_kinks_ && depends(on_variables_))) {
      return std::nullopt;
    }
    // Near its corner a blend needs both sides, and one undefined node would spoil the average.
    if (is_noisy && step.op == Op::if_less &&
        !sampler().always([&](const Point& v) { return std::isfinite(v[at[2]] + v[at[3]]); })) {
      return std::nullopt;
    }
    const auto gap = [&](const auto& v) { return has_two ? v[at[0]] - v[at[1]] : v[at[0]]; };
    result_.has_noisy_branches |= is_noisy;
    const Real e = is_noisy ? result_.blur * Real::floating(sampler().change_with_noise(gap))
                            : kink_width(sampler().change_with_variables(gap));
    const Real c = gap(values);
    if (step.op == Op::if_less) {
      // An average needs no digits of the tails, and is several times faster without branches.
      const Real& then = values[at[2]];
      const Real& otherwise = values[at[3]];
      return is_noisy ? then + (otherwise - then) * (1 + tanh(c / e)) / 2
                      : blend(c, e, then, otherwise);
    }
    if (step.op == Op::abs) {
      return abs(c) + 2 * fillet(c, e);
    }
    return step.op == Op::max ? max(values[at[0]], values[at[1]]) + fillet(c, e)
                              : min(values[at[0]], values[at[1]]) - fillet(c, e);
  }

  // The root goes on beyond its domain, where a wall rises. The wall starts outside, or it would
  // push a descent off a zero that the base only touches, as in sqrt(x² + y²).
  std::optional<Real> root(const Tape::Step& step, const Vector& values) {
    const auto& at = step.operands;
    if (!rounds_kinks_ || !on_variables_[at[0]] ||
        (step.op == Op::power && !sampler().always([&](const Point& v) { return v[at[1]] > 0; }))) {
      return std::nullopt;
    }
    const auto change_of = [&](std::size_t i) {
      return sampler().change_with_variables([i](const Point& v) { return v[i]; });
    };
    const double scale = change_of(at[0]);
    const Real e = kink_width(scale);
    const Real& c = values[at[0]];
    walls_.back() += wall_slope * Real::floating(change_of(tape_.outputs().front()) / scale) *
                     softplus(-c - reach * e, e);
    const Real base = softplus(c, e) + Real::floating(std::exp(-2.0 * reach)) * e;
    return step.op == Op::sqrt ? sqrt(base) : pow(base, values[at[1]]);
  }

  const Model& model_;
  Vector inputs_;
  Tape tape_;
  SmoothedLoss& result_;
  std::vector<bool> on_variables_;
  std::vector<bool> on_noise_;
  std::optional<Sampler> sampler_;
  bool rounds_kinks_ = false;
  Vector walls_;  ///< For each step so far, those of the roots in it.
};

}  // namespace

SmoothedLoss::SmoothedLoss(const Model& model, const TracedLoss& loss) {
  Smoother smoother(model, loss, *this);
  value = smoother.smoothed(true);
  value_with_kinks = smoother.smoothed(false);
}

}  // namespace sgdcheck::minima
