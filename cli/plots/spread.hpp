#pragma once

#include <sgdcheck/cli/plots/plot.hpp>
#include <sgdcheck/engine/evidence/samples.hpp>

namespace sgdcheck::cli {

/// The Gaussian law of the chains that end at one minimum.
struct Prediction {
  std::string name;
  std::string source;  ///< In whole sentences, for the caption.
  std::vector<std::string> variables;
  std::vector<double> mean;
  std::vector<double> covariance;  ///< Row after row.
};

/// The chains near the mean in the first two variables, with the law's ellipses, and a Q-Q plot.
/// Leaves out what cannot be drawn for want of chains, variables or noise.
Plots spread_plots(const Samples& ends, const Prediction& law);

}  // namespace sgdcheck::cli
