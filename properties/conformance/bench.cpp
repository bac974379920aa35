#include <sgdcheck/properties/conformance/bench.hpp>

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <sgdcheck/properties/conformance/replay.hpp>

namespace sgdcheck::conformance {
namespace {

Point head(const Point& x) { return {x.data(), x.data() + std::min(x.size(), coordinates)}; }

bool is_finite(const Point& x) {
  return std::ranges::all_of(x, [](double value) { return std::isfinite(value); });
}

bool is_rounding_of(const Point& found, const Point& given, Precision precision) {
  const Rounding rounding(precision);
  return std::ranges::equal(found, given, [&](double a, double b) {
    return std::abs(a - b) <= rounding.unit * std::abs(b) + rounding.underflow;
  });
}

std::string start_mishap(const Point& found, const Point& given, Precision precision) {
  if (is_rounding_of(found, given, precision)) {
    return "";
  }
  return is_rounding_of(found, given, Precision::float32)
             ? "the optimizer keeps its point in float32, though it declares float64"
             : "a new run does not begin at the point that it was given";
}

}  // namespace

Point Bench::counted(Point answer, std::size_t size) {
  if (answer.size() != size) {
    throw Unreachable(
        fmt::format("the optimizer returned {} values for a point of {}", answer.size(), size));
  }
  ++calls_;
  return answer;
}

Run Bench::run(const Plan& plan) {
  const std::size_t size = plan.start.size();
  auto next_gradient = plan.gradient;  // A copy, so that a plan gives the same noise every time.
  Run run{plan.settings, plan.reload_after};
  run.end = counted(optimizer_.start(plan.settings, plan.start), size);
  run.points.push_back(head(run.end));
  run.mishap = start_mishap(run.end, plan.start, declaration_.precision);
  for (std::size_t k = 1; k <= plan.steps && run.mishap.empty(); ++k) {
    if (plan.reload_after == k - 1 &&
        !is_rounding_of(counted(optimizer_.reload(), size), run.end, declaration_.precision)) {
      run.mishap = "the point changes on reload";
      break;
    }
    const Point gradient = next_gradient(k, run.end);
    run.end = counted(optimizer_.step(gradient), size);
    if (!is_finite(run.end)) {
      run.mishap = fmt::format("step {} returned NaN or infinity, where the rule stays finite", k);
      break;
    }
    run.gradients.push_back(head(gradient));
    run.points.push_back(head(run.end));
  }
  return run;
}

Form Bench::form() {
  if (form_) {
    return *form_;
  }
  const Hyperparameters settings{.step_size = 0.1,
                                 .decay = declaration_.schedule ? 0.7 : 0,
                                 .momentum = declaration_.method == Method::sgd ? 0 : 0.9};
  const Run seen = run(probe(settings, 12, 0));
  const auto fit = [&](Form form) {
    const Gap gap = first_gap(seen, steps_of({form, settings}, seen), declaration_.precision);
    return std::pair(gap.is_rounding() ? seen.steps() + 1 : gap.step, -gap.ratio());
  };
  form_ = std::ranges::max(forms_of(declaration_.method), {}, fit);
  follows_ = seen.mishap.empty() && fit(*form_).first > seen.steps();
  return *form_;
}

bool Bench::follows_a_form() {
  form();
  return follows_;
}

double signed_unit(std::mt19937_64& random) {
  return static_cast<double>(random() >> 11U) * 0x1p-52 - 1;
}

Point scattered(std::mt19937_64& random, double decades) {
  Point values(coordinates);
  for (double& value : values) {
    value = std::pow(10, decades * signed_unit(random));
    value *= random() % 2 == 0 ? 1 : -1;
  }
  return values;
}

Plan probe(const Hyperparameters& settings, std::size_t steps, std::uint64_t seed) {
  constexpr std::size_t coasting_steps = 16;
  std::mt19937_64 random(seed);
  const Point scale = scattered(random, 10);
  Point start(coordinates);
  std::vector<std::size_t> first_step(coordinates, 1);
  for (std::size_t i = 0; i < coordinates; ++i) {
    if (i % 3 == 2) {
      start[i] = scale[i] * settings.step_size * std::pow(30, signed_unit(random));
    } else if (i % 2 == 1) {
      const double share = static_cast<double>(i) / (coordinates - 1);
      first_step[i] = std::lround(std::pow(static_cast<double>(steps), share));
    }
  }
  const auto gradient = [=](std::size_t k, const Point& /*x*/) mutable {
    Point g(coordinates);
    for (std::size_t i = 0; i < coordinates; ++i) {
      const bool coasts = i % 3 == 0 && (k - first_step[i]) % coasting_steps != 0;
      g[i] = k < first_step[i] || coasts ? 0 : scale[i] * signed_unit(random);
    }
    return g;
  };
  return {settings, start, steps, gradient};
}

}  // namespace sgdcheck::conformance
