#include <sgdcheck/properties/conformance/replay.hpp>

#include <algorithm>

namespace sgdcheck::conformance {

void Gap::keep_worse(const Gap& other) {
  const bool is_worse =
      is_rounding() == other.is_rounding() && (is_rounding() || step == other.step)
          ? other.ratio() >= ratio()
          : !other.is_rounding() && (is_rounding() || other.step < step);
  if (is_worse) {
    *this = other;
  }
}

Steps steps_of(const Rule& rule, const Run& run) {
  Steps steps;
  for (std::size_t k = 1; k <= run.steps(); ++k) {
    steps.push_back(rule.at(static_cast<double>(k)));
  }
  return steps;
}

std::vector<Gap> moves(const Run& run, const Steps& steps, Precision precision, std::size_t i) {
  using std::abs;
  const auto [unit, underflow] = Rounding(precision);
  std::vector<Gap> gaps;
  gaps.reserve(steps.size());
  double v = 0;
  double velocity_error = 0;
  double point_error = 0;
  for (std::size_t k = 1; k <= steps.size(); ++k) {
    const Coefficients& c = steps[k - 1];
    // Of one term: its operands, its operations, k^-α with a rounded α (which costs α ln k), and a
    // schedule that is kept as a running product of doubles.
    const auto index = static_cast<double>(k);
    const double relative = (8 + std::ilogb(index)) * unit + index * 0x1p-52;
    const double x = run.points[k - 1][i];
    const double given = std::clamp(run.gradients[k - 1][i], -c.clip, c.clip);
    const double g = given + c.coupled * x;
    const double g_error = relative * (abs(given) + abs(c.coupled * x)) + underflow;

    velocity_error = (abs(c.keep) + relative) * velocity_error + relative * abs(v) +
                     abs(c.feed) * g_error + underflow;
    v = c.keep * v + c.feed * g;
    const double move = -(c.carry * v + c.direct * g + c.shrink * x);
    // Momentum may be written as β(x_k − x_{k−1}), which carries the point's rounding on.
    point_error = abs(c.keep) * point_error + 4 * unit * (abs(x) + abs(x + move)) + underflow;
    const double bound = abs(c.carry) * (velocity_error + relative * abs(v)) +
                         abs(c.direct) * g_error + relative * abs(c.shrink * x) + point_error;
    gaps.push_back({run.move(k, i), move, bound, k, i});
  }
  return gaps;
}

Gap first_gap(const Run& run, const Steps& steps, Precision precision, double slack) {
  Gap worst;
  for (std::size_t i = 0; i < run.points[0].size(); ++i) {
    for (Gap gap : moves(run, steps, precision, i)) {
      gap.bound *= slack;
      worst.keep_worse(gap);
    }
  }
  return worst;
}

}  // namespace sgdcheck::conformance
