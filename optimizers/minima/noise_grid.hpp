#pragma once

#include <cstddef>
#include <vector>

#include <sgdcheck/optimizers/minima/noise_group.hpp>

namespace sgdcheck::minima {

/// Values of the noise variables, with weights that sum to 1 and may be negative.
struct NoiseGrid {
  Samples nodes;
  std::vector<double> weights;
  bool is_exact;
  /// In standard deviations: the grid resolves a step that is rounded over this width.
  double blur;
};

/// How to average any product of `factors` outputs of a tape whose first inputs are the noise. It
/// is exact, if that takes few enough nodes, where they are polynomials in the noise.
class NoisePlan {
 public:
  NoisePlan(std::vector<NoiseVariable> noise, const Tape& tape, std::size_t factors,
            bool has_branches);

  /// The exact grid, or else `count` ever coarser estimates of one kind, the first with about
  /// `budget` nodes. Their differences show its error.
  std::vector<NoiseGrid> grids(std::size_t budget, int count) const;

 private:
  std::vector<NoiseVariable> noise_;
  /// The outputs are sums of terms that each depend on one group.
  std::vector<NoiseGroup> groups_;
};

/// Values that cover the noise evenly; `count` is a power of two.
Samples quasi_random_noise(const std::vector<NoiseVariable>& noise, std::size_t count);

}  // namespace sgdcheck::minima
