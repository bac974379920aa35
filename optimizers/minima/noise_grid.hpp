#pragma once

#include <cstddef>
#include <vector>

#include <sgdcheck/engine/numbers/tape.hpp>
#include <sgdcheck/optimizers/minima/model.hpp>

namespace sgdcheck::minima {

/// Values of the noise variables, with weights that sum to 1 and may be negative.
struct NoiseGrid {
  Samples nodes;
  std::vector<double> weights;
  bool is_exact;
};

/// A grid for the mean of any product of `factors` outputs of the tape, whose first inputs are the
/// noise. It is exact, if that takes few enough nodes, where they are polynomials in the noise.
/// An estimate gets fewer nodes when each must be paired with many rows.
NoiseGrid noise_grid(const std::vector<NoiseVariable>& noise, const Tape& tape, std::size_t factors,
                     std::size_t rows);

}  // namespace sgdcheck::minima
