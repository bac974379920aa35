#pragma once

#include <sgdcheck/properties/conformance/replay.hpp>

// The faults that a diagnosis can name.
namespace sgdcheck::conformance {

/// A faulty rule, perhaps with one unknown number p, which takes the place of `{}` in the text.
struct Suspect {
  std::string text;
  std::function<Coefficients(double k, double p)> step;
  std::optional<double> guess;  ///< Of p, if there is one.
};

/// The ways in which a run may have departed from a rule at `gap`, the most specific first.
std::vector<Suspect> suspects(const Rule& rule, const Run& run, const Gap& gap);

}  // namespace sgdcheck::conformance
