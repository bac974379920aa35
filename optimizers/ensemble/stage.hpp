#pragma once

#include <cstddef>
#include <memory>

#include <sgdcheck/optimizers/ensemble/ensemble.hpp>
#include <sgdcheck/optimizers/ensemble/executable.hpp>

namespace sgdcheck::ensemble {

/// One function of a Process, as terms.
struct Trace {
  Vector state;
  Real n = Real::variable("n");
  Randomness random;
  Vector next_state;
};

/// A compiled trace: what is done for each chain, and what depends on n alone. The second runs
/// with one step in each lane, and maps n to the next batch's n and then the per-step values.
struct Stage {
  Executable chains;
  Executable schedule;
  std::shared_ptr<const Table> table;  ///< Null if no row is drawn.
};

Stage compile(const Trace& trace, const Kernel& kernel, std::size_t steps, Runs runs = Runs::once);

}  // namespace sgdcheck::ensemble
