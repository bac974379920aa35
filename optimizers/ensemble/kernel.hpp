#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <sgdcheck/optimizers/ensemble/instruction.hpp>

// The vector code, which is compiled once for each instruction set. It works on a tile of chains,
// one in each lane; a slot is the values of one quantity across the tile.
namespace sgdcheck::ensemble {

/// xoshiro128++ has four words of state, and each is stored across the tile like a slot.
constexpr std::size_t generator_words = 4;

struct Kernel {
  std::string_view name;
  /// The number of chains in a tile.
  std::size_t width;
  /// The doubles in one of its AVX registers, or 0 if it uses none.
  std::size_t avx_lanes;
  Handler (*handler)(Code code, Op function);
  /// Fills `count` slots, rounded up to an even number.
  void (*gaussians)(std::uint32_t* generators, double* slots, std::size_t count);
  void (*uniforms)(std::uint32_t* generators, double* slots, std::size_t count);
  /// Fills `count` slots, and perhaps one more if that is odd, with the bits of uniform 64-bit
  /// integers below `bound`.
  void (*indices)(std::uint32_t* generators, double* slots, std::size_t count, std::uint32_t bound);

  std::size_t avx_registers() const { return 4 * avx_lanes; }
};

/// The kernels that this processor can run, fastest first.
const std::vector<Kernel>& kernels();
/// Throws std::invalid_argument unless it is among them.
const Kernel& find_kernel(std::string_view name);

}  // namespace sgdcheck::ensemble
