#include <sgdcheck/optimizers/ensemble/graph.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace sgdcheck::ensemble {

NodeId Graph::constant(double value) {
  return find_or_append({Op::constant, Level::constant, {}, value, 0});
}

NodeId Graph::variable(Level level) { return append({Op::variable, level, {}, 0, 0}); }

NodeId Graph::operation(Op op, std::array<NodeId, 4> operands) {
  if ((op == Op::add || op == Op::multiply) && operands[0] > operands[1]) {
    std::swap(operands[0], operands[1]);
  }
  // An operation on constants is left to the interpreter too, so that each has one definition.
  Node node{op, Level::per_step, operands, 0, 1};
  for (const NodeId operand : node.operands()) {
    node.level = std::max(node.level, nodes_[operand].level);
    node.depth = std::max(node.depth, nodes_[operand].depth + 1);
  }
  return find_or_append(node);
}

NodeId Graph::product(NodeId a, NodeId b) {
  if (a == one || b == one) {
    return a == one ? b : a;
  }
  return operation(Op::multiply, {a, b});
}

NodeId Graph::append(const Node& node) {
  nodes_.push_back(node);
  return static_cast<NodeId>(nodes_.size() - 1);
}

NodeId Graph::find_or_append(const Node& node) {
  const auto [entry, is_new] =
      known_.try_emplace({node.op, node.operand_ids, std::bit_cast<std::uint64_t>(node.value)});
  if (is_new) {
    entry->second = append(node);
  }
  return entry->second;
}

}  // namespace sgdcheck::ensemble
