#pragma once

#include <functional>

#include <sgdcheck/fixtures/manifolds.hpp>

// Measuring the rate of one path near a manifold of minima, for Theorem 1.3 and Corollary 1.4.
namespace sgdcheck {

/// The steps in which the factor m gains this many digits. Discards an m outside [0.01, 0.95],
/// where a run is too short to measure or too long to afford.
int steps_to_gain(Case& draw, int digits, const Real& m);

/// One step's factors late on a path. θ∞ is the end of the same path, run on much further.
struct LateRates {
  Real distance;
  Real value;
  Vector limit;
};

/// `m` sets the length of the run.
LateRates late_rates(Case& draw, const SmoothFunction& f, const Optimizer& optimizer,
                     const Vector& start, const Real& m,
                     const std::function<Vector(const Vector&)>& gradient);

Statement both_are(const LateRates& rates, const Real& m);

/// The normal coordinate whose eigenvalue gives m, and a start close to θ* that is mostly along it.
struct WorstMode {
  std::size_t coordinate;
  Real lambda;
  Vector start;
};

WorstMode worst_mode(Case& draw, const Manifold& manifold, const Real& gamma, const Real& kink);

}  // namespace sgdcheck
