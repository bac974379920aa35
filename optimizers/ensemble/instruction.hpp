#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <sgdcheck/engine/numbers/real.hpp>

namespace sgdcheck::ensemble {

/// What an instruction computes from its operands a, b and c.
enum class Code : std::uint8_t {
  copy,
  add,
  subtract,
  multiply,
  divide,
  product_plus,   ///< ab + c
  product_minus,  ///< ab − c
  minus_product,  ///< c − ab
  function,       ///< Any other Op.
  gather,         ///< Adjacent columns of the rows whose indices are a, one in each result.
};

/// The most columns that one `gather` fetches.
constexpr std::size_t gathered_columns = 4;

/// Where a column of a table lies: row i has it at `first[i * stride]`.
struct Column {
  const double* first = nullptr;
  std::uint32_t stride = 0;
  bool is_distant = false;  ///< The table is too large for the second-level cache.
};

/// In doubles, from the start of a tile's memory.
using Offset = std::uint32_t;

struct Operand {
  Offset offset = 0;
  bool is_scalar = false;  ///< One value for the whole tile, and not a slot.
};

struct Instruction;
using Handler = void (*)(const Instruction& instruction, double* memory);

struct Instruction {
  Handler handler = nullptr;
  Code code = Code::copy;
  std::uint8_t operand_count = 0;
  std::uint8_t result_count = 0;
  std::array<Operand, 4> operand_array{};
  std::array<Offset, gathered_columns> result_array{};
  Column column;  ///< The first of a `gather`.

  std::span<const Operand> operands() const { return {operand_array.data(), operand_count}; }
  std::span<const Offset> results() const { return {result_array.data(), result_count}; }
};

}  // namespace sgdcheck::ensemble
