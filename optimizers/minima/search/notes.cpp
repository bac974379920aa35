#include <sgdcheck/optimizers/minima/search/notes.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <sgdcheck/optimizers/minima/rows.hpp>

namespace sgdcheck::minima {
namespace {

const char* explanation(Fate fate) {
  switch (fate) {
    case Fate::settled:
      return "ended on a saddle or on a level ridge, which is no minimum.";
    case Fate::undefined:
      return "ended where the loss is undefined. Keep the ranges inside its domain.";
    case Fate::ran_away:
      return "led far out or onto a plateau, with the risk still falling.";
    case Fate::stuck:
      return "stopped on a slope, where the loss becomes undefined or overflows, as one that falls "
             "for ever may, or where rounding hides the way down.";
    case Fate::unfinished:
      break;
  }
  return "were still descending when their refinement ended. The loss may fall for ever, or along "
         "a narrow curved valley.";
}

std::string undefined_note(const Undefined& undefined, const Findings& findings,
                           const Model& model) {
  std::string where;
  if (undefined.row) {
    const auto [index, number] = *std::prev(model.row_numbers.upper_bound(*undefined.row));
    where = fmt::format(" on row {}{}", number + *undefined.row - index,
                        undefined.rows > 1 ? fmt::format(" and {} more", undefined.rows - 1) : "");
  }
  return fmt::format(
      "The loss or its gradient is undefined, or overflows,{} at about {:.0f}% of the starting "
      "points, and {} of {} chains diverged. {}arrow the ranges, or write the loss so that it is "
      "defined there.",
      where, 100 * undefined.share, findings.diverged, findings.run.chains,
      undefined.row ? "Correct the data, n" : "N");
}

}  // namespace

std::vector<std::string> notes_on(const Findings& findings, const Refinement& refinement,
                                  const Model& model, const ExpectedLoss& loss) {
  const Run& run = findings.run;
  const std::size_t examined = refinement.labels.size();
  std::vector<std::string> notes;
  const bool most_diverged = 2 * findings.diverged > run.chains;
  const Undefined undefined =
      most_diverged || findings.minima.empty() ? where_undefined(model, loss) : Undefined{};
  if (undefined.share > 0.1) {
    notes.push_back(undefined_note(undefined, findings, model));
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
  if (std::ranges::any_of(findings.minima,
                          [](const Minimum& m) { return m.is_smooth && m.mu <= 0; })) {
    notes.emplace_back("Where mu is not positive, the theory predicts no covariance and no rate.");
  }
  if (!loss.is_exact() && !findings.minima.empty()) {
    notes.push_back(fmt::format(
        "The average over the noise is a quadrature on {} nodes. The risks are right to about "
        "{:.1g}, "
        "and a well that is no deeper may be missed.",
        loss.nodes(), std::ranges::max(findings.minima, {}, &Minimum::risk_error).risk_error));
  }
  return notes;
}

}  // namespace sgdcheck::minima
