#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include <sgdcheck/engine/numbers/real.hpp>

namespace sgdcheck::ensemble {

using NodeId = std::uint32_t;

/// How often a value changes. An operation has the highest level of its operands'.
enum class Level : std::uint8_t { constant, per_step, per_chain };

struct Node {
  Op op;
  Level level;
  std::array<NodeId, 4> operand_ids;
  double value;         ///< Of a constant.
  std::uint32_t depth;  ///< The longest path to a constant or a variable.

  bool is_leaf() const { return depth == 0; }
  std::span<const NodeId> operands() const {
    return {operand_ids.data(), is_leaf() ? 0 : static_cast<std::size_t>(arity(op))};
  }
};

/// Operations on doubles, each held once and after its operands.
class Graph {
 public:
  static constexpr NodeId one = 0;

  Graph() { constant(1); }

  NodeId constant(double value);
  NodeId variable(Level level);
  NodeId operation(Op op, std::array<NodeId, 4> operands);
  /// A product that leaves out a factor of one.
  NodeId product(NodeId a, NodeId b);

  const Node& operator[](NodeId id) const { return nodes_[id]; }
  std::size_t size() const { return nodes_.size(); }

 private:
  NodeId append(const Node& node);
  NodeId find_or_append(const Node& node);

  std::vector<Node> nodes_;
  std::map<std::tuple<Op, std::array<NodeId, 4>, std::uint64_t>, NodeId> known_;
};

}  // namespace sgdcheck::ensemble
