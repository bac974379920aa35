#include <sgdcheck/properties/conformance/diagnosis.hpp>

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <sgdcheck/properties/conformance/suspects.hpp>

namespace sgdcheck::conformance {
namespace {

/// A fitted number carries rounding of its own. This names a fault; it never decides a verdict.
constexpr double slack_of_a_fit = 32;
constexpr std::size_t steps_past_the_gap = 16;

/// Four digits, or as many as tell p from the right value.
std::string digits_apart(double p, double right) {
  int digits = 4;
  while (digits < 17 &&
         fmt::format("{:.{}g}", p, digits) == fmt::format("{:.{}g}", right, digits)) {
    ++digits;
  }
  return fmt::format("{:.{}g}", p, digits);
}

/// Whether first gradients of very different sizes all move their coordinates about as far.
bool ignores_the_size_of_gradients(const Run& run) {
  Point sizes;
  Point moves;
  for (std::size_t i = 0; i < run.points[0].size(); ++i) {
    // Below this, Adam's epsilon shows.
    if (run.points[0][i] == 0 && std::abs(run.gradients[0][i]) > 1e-3) {
      sizes.push_back(std::abs(run.gradients[0][i]));
      moves.push_back(std::abs(run.move(1, i)));
    }
  }
  return !sizes.empty() && std::ranges::max(sizes) > 1e3 * std::ranges::min(sizes) &&
         std::ranges::max(moves) < 2 * std::ranges::min(moves);
}

class Inquiry {
 public:
  Inquiry(const Run& run, Steps declared, const Gap& gap, Precision precision)
      : run_(run),
        gap_(gap),
        precision_(precision),
        horizon_(std::min(run.steps(), gap.step + gap.step / 8 + steps_past_the_gap)) {
    // With slack, a gap that is not far beyond it would fit any suspect.
    declared.resize(horizon_);
    const double far = slack_of_a_fit * slack_of_a_fit;
    slack_ = first_gap(run, declared, precision, far).is_rounding() ? 1 : slack_of_a_fit;
  }

  /// The suspect's text, if it explains every move.
  std::optional<std::string> convict(const Suspect& suspect) const {
    double p = suspect.guess.value_or(0);
    Gap gap = gap_;
    // The second round fits p where the first fit is worst, which is where p shows best.
    for (int round = 0; round < (suspect.guess ? 2 : 1); ++round) {
      p = suspect.guess ? fitted(suspect, p, gap) : p;
      gap = first_gap(run_, steps(suspect, p, horizon_), precision_, slack_);
      if (gap.is_rounding()) {
        return fmt::format(fmt::runtime(suspect.text), digits_apart(p, suspect.guess.value_or(0)));
      }
    }
    return {};
  }

 private:
  static Steps steps(const Suspect& suspect, double p, std::size_t count) {
    Steps all;
    for (std::size_t k = 1; k <= count; ++k) {
      all.push_back(suspect.step(static_cast<double>(k), p));
    }
    return all;
  }

  /// The p that closes the gap, by the secant method.
  double fitted(const Suspect& suspect, double p, const Gap& gap) const {
    const auto miss = [&](double at) {
      const Gap move = moves(run_, steps(suspect, at, gap.step), precision_, gap.coordinate).back();
      return move.found - move.expected;
    };
    double before = p == 0 ? 0.1 : 0.9 * p;
    double miss_before = miss(before);
    for (int i = 0; i < 12; ++i) {
      const double miss_now = miss(p);
      const double next = p - miss_now * (p - before) / (miss_now - miss_before);
      if (!std::isfinite(next)) {
        break;
      }
      before = std::exchange(p, next);
      miss_before = miss_now;
    }
    return p;
  }

  const Run& run_;
  Gap gap_;
  Precision precision_;
  double slack_;
  std::size_t horizon_;
};

std::string unexplained(const Run& run, const Steps& steps, const Gap& gap, Precision precision) {
  const Steps so_far(steps.data(), steps.data() + gap.step);
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < run.points[0].size(); ++i) {
    wrong += moves(run, so_far, precision, i).back().is_rounding() ? 0 : 1;
  }
  const std::string where = wrong == 1
                                ? fmt::format("coordinate {} alone", gap.coordinate)
                                : fmt::format("{} of {} coordinates", wrong, run.points[0].size());
  if (gap.found == 0) {
    return fmt::format("step {} is skipped in {}, such as where the gradient is {:.4g}", gap.step,
                       where, run.gradients[gap.step - 1][gap.coordinate]);
  }
  if (gap.expected == 0) {
    return fmt::format("step {} moves a coordinate that has had no gradient", gap.step);
  }
  return fmt::format("step {} is wrong in {}, such as by the factor {:.9g}", gap.step, where,
                     gap.found / gap.expected);
}

std::string explanation(Bench& bench, const Run& run) {
  const Precision precision = bench.declaration().precision;
  Rule rule = bench.rule(run.settings);
  const Steps steps = steps_of(rule, run);
  const Gap gap = first_gap(run, steps, precision);
  if (gap.is_rounding()) {
    return run.mishap;
  }
  if (first_gap(run, steps, Precision::float32).is_rounding()) {
    return "the steps are only as accurate as float32, though float64 is declared";
  }
  const std::vector<Form> forms =
      bench.follows_a_form() ? std::vector{rule.form} : forms_of(bench.declaration().method);
  const Inquiry inquiry(run, steps, gap, precision);
  for (const Form form : forms) {
    rule.form = form;
    for (const Suspect& suspect : suspects(rule, run, gap)) {
      if (const std::optional<std::string> text = inquiry.convict(suspect)) {
        return *text;
      }
    }
  }
  if (ignores_the_size_of_gradients(run)) {
    return "the first move ignores the size of the gradient, as in Adam and other adaptive "
           "methods, which the laws do not cover";
  }
  return unexplained(run, steps, gap, precision);
}

}  // namespace

std::string cause(Bench& bench, const Run& run) {
  // Varied gradients tell faults apart that a law's own, such as constant ones, may not.
  Plan varied = probe(run.settings, 12, 0);
  varied.reload_after = run.reload_after;
  const std::string found = explanation(bench, bench.run(varied));
  return found.empty() ? explanation(bench, run) : found;
}

std::string to_string(const Hyperparameters& settings) {
  return fmt::format("step_size {:g}, decay {:g}, momentum {:g}, weight_decay {:g}",
                     settings.step_size, settings.decay, settings.momentum, settings.weight_decay);
}

}  // namespace sgdcheck::conformance
