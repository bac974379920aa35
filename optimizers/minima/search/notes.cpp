#include <sgdcheck/optimizers/minima/search/notes.hpp>

#include <algorithm>

#include <fmt/format.h>

namespace sgdcheck::minima {
namespace {

const char* explanation(Fate fate) {
  switch (fate) {
    case Fate::settled:
      return "ended on a saddle or on a level ridge, which is no minimum.";
    case Fate::undefined:
      return "ended where the loss is undefined. Keep the ranges inside its domain.";
    case Fate::ran_away:
      return "led off to infinity or onto a plateau, where the loss has no minimum.";
    case Fate::stuck:
      return "stopped on a slope: at a kink, or where the loss becomes undefined or overflows, as "
             "one that falls for ever may. A minimum at a kink is not refined: smooth the loss, or "
             "use --as-published.";
    case Fate::unfinished:
      break;
  }
  return "were still descending when their refinement ended. The loss may fall for ever, or along "
         "a narrow curved valley.";
}

double share_undefined(const Model& model, const ExpectedLoss& loss) {
  constexpr std::size_t count = 100;
  const Samples starts = samples_of(points_in_box(model, count, 0), model.variables.size());
  return static_cast<double>(count_diverged(stand_in(model, loss).slopes(starts))) / count;
}

/// Whether one variable's curvature dwarfs another's, as the weight of a timestamp does an
/// intercept.
bool is_badly_scaled(const Minimum& minimum) {
  Point diagonal(minimum.point.size());
  for (std::size_t j = 0; j < diagonal.size(); ++j) {
    diagonal[j] = minimum.hessian[j * (diagonal.size() + 1)];
  }
  return std::ranges::max(diagonal) > 1e12 * std::ranges::min(diagonal);
}

}  // namespace

std::vector<std::string> notes_on(const Findings& findings, const Refinement& refinement,
                                  const Model& model, const ExpectedLoss& loss) {
  const Run& run = findings.run;
  const std::size_t examined = refinement.labels.size();
  std::vector<std::string> notes;
  const bool most_diverged = 2 * findings.diverged > run.chains;
  if (const double undefined = most_diverged ? share_undefined(model, loss) : 0; undefined > 0.1) {
    notes.push_back(
        fmt::format("The loss or its gradient is undefined, or overflows, at about {:.0f}% of the "
                    "starting points, so {} of {} chains diverged. Narrow the ranges, or write the "
                    "loss so that it cannot overflow.",
                    100 * undefined, findings.diverged, run.chains));
  } else if (most_diverged) {
    notes.push_back(fmt::format(
        "{} of {} chains diverged. Try a smaller step size, such as --step-size {:.2g}, or "
        "narrower ranges in which the loss is defined, and check that it is bounded below.",
        findings.diverged, run.chains, run.step_size / 10));
  } else if (findings.minima.empty()) {
    notes.emplace_back(
        "No minimum was found. Check that the loss has one, and move or widen the ranges.");
  }
  if (examined < run.chains) {
    notes.push_back(fmt::format(
        "The search reached its limit after {} of the {} chains. The shares, the chains that "
        "arrived or led to no minimum, and the size of a missed basin refer to those.",
        examined, run.chains));
  }
  for (const auto& [fate, count] : refinement.failures) {
    notes.push_back(fmt::format("Of {} chains, {} {}", examined, count, explanation(fate)));
  }
  const bool has_doubts =
      findings.unexplained > 0 || std::ranges::any_of(findings.minima, &Minimum::flat_directions);
  if (model.data && has_doubts && std::ranges::any_of(findings.minima, is_badly_scaled)) {
    notes.emplace_back(
        "The variables' scales are so unequal that rounding can make a narrow valley look level. "
        "Centre and scale the columns in the loss before you trust a minimum that is not "
        "isolated.");
  }
  const auto has_one_chain = [&](const Minimum& minimum) {
    return minimum.share * static_cast<double>(examined) < 1.5;
  };
  if (std::ranges::any_of(findings.minima, [](const Minimum& m) { return m.share == 0; })) {
    notes.emplace_back(
        "A minimum with a share of 0 drew no chain. Descending from points of the box found it.");
  }
  if (const auto rare = std::ranges::count_if(findings.minima, has_one_chain); rare > 2) {
    notes.push_back(
        fmt::format("{} minima drew one chain or none, so there are probably more. Narrow the "
                    "ranges or run more "
                    "chains.",
                    rare));
  }
  if (std::ranges::any_of(findings.minima, [](const Minimum& m) { return m.mu <= 0; })) {
    notes.emplace_back("Where mu is not positive, the theory predicts no covariance and no rate.");
  }
  if (!loss.is_exact()) {
    notes.emplace_back(
        "The average over the noise is a quadrature's estimate, and the minima are those of that "
        "estimate.");
  }
  return notes;
}

}  // namespace sgdcheck::minima
