#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <hwy/aligned_allocator.h>

#include <sgdcheck/optimizers/ensemble/stage.hpp>

namespace sgdcheck::ensemble {

/// Names the generators of a tile. Different keys give independent draws.
struct TileKey {
  std::uint64_t seed = 0;
  std::uint64_t purpose = 0;
  std::uint64_t first_chain = 0;
  bool shared = false;  ///< Whether the chain's index is ignored.
};

template <class T>
using Aligned = hwy::AlignedFreeUniquePtr<T[]>;  // NOLINT(*-c-arrays)

/// The working memory of a stage, for one tile of chains at a time.
class Tile {
 public:
  explicit Tile(const Stage& stage);

  /// A coordinate of the state, to be filled before `run`.
  std::span<double> input(std::size_t j);
  void run(const TileKey& key);
  std::span<const double> output(std::size_t j) const;

 private:
  void supply_per_step_values(std::size_t steps_done);

  const Executable* chains_;
  const Executable* schedule_;
  const Table* table_;
  std::size_t width_;
  Aligned<double> memory_;
  Aligned<double> schedule_memory_;
  // A generator for each law, so that the draws do not depend on how many steps make a block.
  Aligned<std::uint32_t> gaussian_generators_;
  Aligned<std::uint32_t> uniform_generators_;
  Aligned<std::uint32_t> row_generators_;
};

}  // namespace sgdcheck::ensemble
