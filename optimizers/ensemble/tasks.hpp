#pragma once

#include <vector>

#include <sgdcheck/optimizers/ensemble/graph.hpp>
#include <sgdcheck/optimizers/ensemble/instruction.hpp>

namespace sgdcheck::ensemble {

/// The instruction that computes a node, before its operands have places.
struct Task {
  NodeId result;
  Code code;
  std::vector<NodeId> operands;
};

/// The operations of the given level that the outputs need, with products fused into sums, in an
/// order that uses each value soon after it is made. With `by_output`, a short step of arithmetic
/// alone finishes one output after another instead.
std::vector<Task> order_tasks(const Graph& graph, Level level, const std::vector<NodeId>& outputs,
                              bool by_output);

}  // namespace sgdcheck::ensemble
