#pragma once

#include <vector>

#include <sgdcheck/engine/numbers/tape.hpp>
#include <sgdcheck/optimizers/ensemble/graph.hpp>

namespace sgdcheck::ensemble {

/// Adds a cheap equivalent of the tape to the graph, on the given inputs, and returns its outputs.
/// Throws std::invalid_argument if the tape has a variable that is not an input.
std::vector<NodeId> simplify(const Tape& tape, const std::vector<NodeId>& inputs, Graph& graph);

}  // namespace sgdcheck::ensemble
