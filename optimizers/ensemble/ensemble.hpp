#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include <sgdcheck/engine/evidence/samples.hpp>
#include <sgdcheck/engine/numbers/real.hpp>

namespace sgdcheck {

class Table;

/// Hands out random numbers as terms while a Process is traced. Each call is a new independent
/// draw, made afresh for every chain and every step.
class Randomness {
 public:
  Real gaussian() { return gaussians_.emplace_back(Real::variable("gaussian")); }
  /// On (0, 1).
  Real uniform() { return uniforms_.emplace_back(Real::variable("uniform")); }
  /// The columns of a row drawn uniformly, with replacement. Throws std::invalid_argument if an
  /// earlier row came from another table.
  Vector row(const std::shared_ptr<const Table>& table);

  const Vector& gaussians() const { return gaussians_; }
  const Vector& uniforms() const { return uniforms_; }
  /// The drawn rows, end to end.
  const Vector& cells() const { return cells_; }
  const std::shared_ptr<const Table>& table() const { return table_; }

 private:
  Vector gaussians_;
  Vector uniforms_;
  Vector cells_;
  std::shared_ptr<const Table> table_;
};

/// A Markov chain. Each function is called once, on terms, and its trace is what runs; so they
/// branch with `select`, not with `if`.
struct Process {
  std::function<Vector(Randomness&)> start;
  /// The state after step n, counted from 1.
  std::function<Vector(const Vector& state, const Real& n, Randomness&)> step;
  /// What is kept of the last state; all of it if this is empty.
  std::function<Vector(const Vector& state)> observe;
};

/// The random streams of an ensemble. A chain's draws depend on the seed and its index only.
struct Streams {
  std::uint64_t seed = 0;
  /// Whether all chains get the same draws in their steps. They still start independently.
  bool shared = false;
  std::string name = "streams";
};

struct EnsembleSize {
  std::size_t chains = 0;
  std::size_t steps = 0;
  std::size_t first_chain = 0;  ///< For running an ensemble in parts.
};

/// Runs independent chains in double precision, vectorised and on all allowed threads, and gives
/// the same bits on any number of them. A chain that diverges stays in the result, not finite.
Samples simulate(const Process& process, const EnsembleSize& size, const Streams& streams);

}  // namespace sgdcheck
