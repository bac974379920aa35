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
      return "stopped at a kink or at the edge of the loss's domain, where the gradient does not "
             "vanish. Only smooth minima are refined: smooth the loss, or use --as-published.";
    case Fate::unfinished:
      break;
  }
  return "were still descending when their refinement ended. The loss may fall for ever, or along "
         "a narrow curved valley.";
}

}  // namespace

std::vector<std::string> notes_on(const Findings& findings, const Refinement& refinement,
                                  const ExpectedLoss& loss) {
  const Run& run = findings.run;
  const std::size_t examined = refinement.labels.size();
  std::vector<std::string> notes;
  if (2 * findings.diverged > run.chains) {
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
