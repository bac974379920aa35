#pragma once

#include <cstdint>
#include <vector>

#include <sgdcheck/optimizers/ensemble/graph.hpp>
#include <sgdcheck/optimizers/ensemble/instruction.hpp>

namespace sgdcheck::ensemble {

enum class Area : std::uint8_t {
  // clang-format off
  state, next_state, gaussian, uniform, row, temporary,  // Slots.
  constant, per_step,                                    // Scalars.
  // clang-format on
};

struct Place {
  Area area;
  std::size_t index = 0;
};

struct Operation {
  Code code;
  Op function;
  std::vector<Place> operands;
  std::vector<Place> results;
  std::size_t column = 0;  ///< The first of a `gather`.
};

/// The nodes that a program reads and writes.
struct Signature {
  std::vector<NodeId> state;
  std::vector<NodeId> next_state;
  std::vector<NodeId> gaussians;
  std::vector<NodeId> uniforms;
  std::vector<NodeId> cells;  ///< Of the drawn rows, end to end.
  std::size_t columns = 0;
  bool by_output = false;  ///< See `order_tasks`.
};

/// One update of a state, for any instruction set.
struct Program {
  std::vector<Operation> operations;
  /// For each coordinate, whether its old value is dead by the time the new one is stored.
  std::vector<bool> in_place;
  std::vector<double> constants;
  /// The nodes that must be supplied, as scalars, for each step.
  std::vector<NodeId> per_step;
  std::size_t gaussians = 0;  ///< Only the draws that are used.
  std::size_t uniforms = 0;
  std::size_t rows = 0;  ///< A row's slot holds its index.
  std::size_t temporaries = 0;
};

/// The nodes of the given level become slots, and those below it scalars.
Program compile(const Graph& graph, Level level, const Signature& signature);

}  // namespace sgdcheck::ensemble
