#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <sgdcheck/optimizers/minima/model.hpp>

// Algorithm 1 of Bonnerjee, Han and Wu on a user's problem. Matrices are d × d, row after row.
namespace sgdcheck::minima {

/// What Kassing and Kruse offer where the noise vanishes at a minimum.
struct VanishingNoise {
  double sigma;
  double gamma_max;
  double gamma_star;
};

struct StandardErrors {
  std::vector<double> values;  ///< Empty without data, or where they cannot tell.
  std::string note;            ///< Why they cannot, or what the values assume.
};

struct Minimum {
  std::vector<double> point;
  double risk = 0;
  double risk_error = 0;  ///< A bound on it.
  /// False at a kink or an edge, where the Hessian and all that follows from it are empty.
  bool is_smooth = true;
  double share = 0;  ///< Of all chains, those in its basin.
  std::vector<double> hessian;
  std::vector<double> noise_covariance;  ///< S, of one step's gradient.
  /// The limit of Cov(x_n)/η_n for the run's method; empty unless ½ < decay < 1 and it is isolated.
  std::vector<double> chain_covariance;
  /// Cov(x_n)/η_n among the chains that arrived; empty if too few did.
  std::vector<double> observed_covariance;
  std::size_t arrived = 0;  ///< Counted only where mu is positive and the minimum is isolated.
  StandardErrors standard_errors;
  double mu = 0;  ///< The least eigenvalue across the set of minima.
  double L = 0;
  std::optional<VanishingNoise> vanishing_noise;
  /// The dimension of the set of minima that this point stands for; 0 if it is isolated.
  std::size_t flat_directions = 0;
  bool is_outside_box = false;
  bool ties_for_best = false;
};

struct LowerPoint {
  std::vector<double> point;
  double risk = 0;
};

struct Findings {
  Run run;
  std::vector<Minimum> minima;  ///< Lowest risk first.
  /// The lowest point seen, if it is lower than every minimum.
  std::optional<LowerPoint> lower_point;
  std::size_t diverged = 0;
  std::size_t unexplained = 0;  ///< Finite chains that were refined and led to no minimum.
  /// A basin that draws this share of the chains or more is missed with probability 1% at most.
  double largest_missed_share = 0;
  /// What the user should know or change, in whole sentences.
  std::vector<std::string> notes;
  Samples ends{0, 0};
};

/// Fills in what the request leaves open, from the problem's scales.
Run choose_run(const Model& model, const RunRequest& request, std::uint64_t seed);

struct SearchSettings {
  std::uint64_t seed = 1;
  bool as_published = false;  ///< The means of the mixture, unrefined.
  /// Called with the name of each stage as it starts; may be empty.
  std::function<void(const std::string&)> on_stage;
};

Findings find_minima(const Model& model, const Run& run, const SearchSettings& settings);

}  // namespace sgdcheck::minima
