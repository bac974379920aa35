#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <sgdcheck/engine/numbers/real.hpp>

namespace sgdcheck {
class Table;
}  // namespace sgdcheck

// The vector code, which is compiled once for each instruction set. It works on a tile of chains,
// one in each lane; a slot is the values of one quantity across the tile.
namespace sgdcheck::ensemble {

/// What an instruction computes from its operands a, b and c, into the accumulator.
enum class Code : std::uint8_t {
  copy,
  add,
  subtract,
  multiply,
  divide,
  product_plus,   ///< ab + c
  product_minus,  ///< ab − c
  minus_product,  ///< c − ab
  function,       ///< Any other Op. It cannot read the accumulator, and always stores.
  gather,         ///< Fetches the rows at the addresses a, and keeps the accumulator.
  pause,          ///< Returns to `run`, which bounds the stack where tail calls are not optimised.
  stop,
};

/// Whether a and b may be swapped. Their kinds must then ascend, which saves a third of the
/// handlers.
constexpr bool commutes(Code code) {
  return code == Code::add || code == Code::multiply ||
         (code >= Code::product_plus && code <= Code::minus_product);
}

/// `repeat` is a b that commutes with an a in the same slot, which is then loaded once.
enum class Kind : std::uint8_t { accumulator, slot, scalar, repeat };

struct Instruction {
  /// Of a type that only the kernel knows.
  void (*handler)() = nullptr;
  /// The offsets of a, b, c and the result in the tile's memory, in doubles. They are read two at a
  /// time, because each read takes the turn of a vector.
  std::array<std::uint64_t, 2> pairs{};
  std::uint32_t fourth_operand = 0;  ///< Or the columns of a `gather`.
  std::array<Kind, 4> kinds{};

  std::uint64_t operand(std::size_t i) const { return i == 3 ? fourth_operand : half(i); }
  std::uint64_t result() const { return half(3); }

 private:
  std::uint64_t half(std::size_t i) const { return pairs[i / 2] >> (i % 2 * 32) & 0xffffffff; }
};

/// xoshiro128++ has four words of state, and each is stored across the tile like a slot.
constexpr std::size_t generator_words = 4;

struct Kernel {
  std::string_view name;
  /// The number of chains in a tile.
  std::size_t width;
  /// Sets the handler of an instruction whose kinds are set.
  void (*bind)(Instruction& instruction, Code code, Op function, bool stores);
  /// Runs up to a `stop`.
  void (*run)(const Instruction* code, double* memory);
  /// Fills `count` slots, rounded up to an even number.
  void (*gaussians)(std::uint32_t* generators, double* slots, std::size_t count);
  void (*uniforms)(std::uint32_t* generators, double* slots, std::size_t count);
  /// Fills `count` slots with the addresses of rows, drawn with replacement.
  void (*rows)(std::uint32_t* generators, double* slots, std::size_t count, const Table& table);
};

/// The kernels that this processor can run, fastest first.
const std::vector<Kernel>& kernels();
/// Throws std::invalid_argument unless it is among them.
const Kernel& find_kernel(std::string_view name);

}  // namespace sgdcheck::ensemble
