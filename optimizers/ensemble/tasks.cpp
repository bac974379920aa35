#include <sgdcheck/optimizers/ensemble/tasks.hpp>

#include <algorithm>
#include <utility>

namespace sgdcheck::ensemble {
namespace {

Code code_of(Op op) {
  switch (op) {
    case Op::add:
      return Code::add;
    case Op::subtract:
      return Code::subtract;
    case Op::multiply:
      return Code::multiply;
    case Op::divide:
      return Code::divide;
    default:
      return Code::function;
  }
}

class Selector {
 public:
  Selector(const Graph& graph, Level level, const std::vector<NodeId>& outputs)
      : graph_(&graph), level_(level), uses_(graph.size()) {
    for (const NodeId output : outputs) {
      ++uses_[output];
    }
    for (auto id = static_cast<NodeId>(graph.size()); id-- > 0;) {
      if (uses_[id] > 0 && is_computed(id)) {
        for (const NodeId operand : graph[id].operands()) {
          ++uses_[operand];
        }
      }
    }
  }

  bool is_computed(NodeId id) const { return node(id).level == level_ && !node(id).is_leaf(); }

  Task task(NodeId id) const {
    const auto operands = node(id).operands();
    const Code code = code_of(node(id).op);
    if ((code != Code::add && code != Code::subtract) ||
        std::ranges::none_of(operands, [this](NodeId term) { return can_fuse(term); })) {
      return {id, code, {operands.begin(), operands.end()}};
    }
    // Of two products the deeper stays apart, so that it goes on to be a running sum.
    const bool left = can_fuse(operands[0]) &&
                      (!can_fuse(operands[1]) || node(operands[0]).depth < node(operands[1]).depth);
    const auto factors = node(operands[left ? 0 : 1]).operands();
    const Code difference = left ? Code::product_minus : Code::minus_product;
    return {id,
            code == Code::add ? Code::product_plus : difference,
            {factors[0], factors[1], operands[left ? 1 : 0]}};
  }

 private:
  const Node& node(NodeId id) const { return (*graph_)[id]; }

  /// A product with a scalar is free to repeat in each sum that uses it.
  bool can_fuse(NodeId id) const {
    const auto is_scalar = [this](NodeId factor) { return node(factor).level < level_; };
    return is_computed(id) && node(id).op == Op::multiply &&
           (uses_[id] == 1 || std::ranges::any_of(node(id).operands(), is_scalar));
  }

  const Graph* graph_;
  Level level_;
  std::vector<std::size_t> uses_;
};

/// Each task after its operands, the deepest operand first. Terms are too deep for recursion.
std::vector<Task> depth_first(const Graph& graph, Level level, const std::vector<NodeId>& outputs) {
  const Selector selector(graph, level, outputs);
  std::vector<Task> tasks;
  std::vector<bool> seen(graph.size());
  std::vector<std::pair<NodeId, bool>> stack;
  for (const NodeId output : outputs) {
    stack.emplace_back(output, false);
    while (!stack.empty()) {
      const auto [id, is_ready] = stack.back();
      stack.pop_back();
      if (is_ready) {
        tasks.push_back(selector.task(id));
      } else if (selector.is_computed(id) && !seen[id]) {
        seen[id] = true;
        stack.emplace_back(id, true);
        std::vector<NodeId> operands = selector.task(id).operands;
        std::ranges::sort(operands, {}, [&](NodeId a) { return std::pair(graph[a].depth, a); });
        for (const NodeId operand : operands) {
          stack.emplace_back(operand, false);
        }
      }
    }
  }
  return tasks;
}

}  // namespace

std::vector<Task> order_tasks(const Graph& graph, Level level, const std::vector<NodeId>& outputs,
                              bool by_output) {
  std::vector<Task> tasks = depth_first(graph, level, outputs);
  // That order keeps many values alive, so it pays only if two steps become one loop of machine
  // code.
  constexpr std::size_t longest_by_output = 800;
  if (by_output && tasks.size() <= longest_by_output &&
      std::ranges::count(tasks, Code::function, &Task::code) == 0) {
    return tasks;
  }
  std::vector<std::vector<std::size_t>> readers(graph.size());  // Last first.
  for (std::size_t i = tasks.size(); i-- > 0;) {
    for (const NodeId operand : tasks[i].operands) {
      readers[operand].push_back(i);
    }
  }
  std::vector<std::size_t> missing(tasks.size());
  for (const Task& task : tasks) {
    for (const std::size_t reader : readers[task.result]) {
      ++missing[reader];
    }
  }
  // A task runs as soon as it waits for nothing. In the gradient of a sum over data, each
  // residual is then spent on all coordinates before the next one takes its slot.
  std::vector<std::size_t> ready;
  for (std::size_t i = tasks.size(); i-- > 0;) {
    if (missing[i] == 0) {
      ready.push_back(i);
    }
  }
  std::vector<Task> ordered;
  while (!ready.empty()) {
    ordered.push_back(std::move(tasks[ready.back()]));
    ready.pop_back();
    for (const std::size_t reader : readers[ordered.back().result]) {
      if (--missing[reader] == 0) {
        ready.push_back(reader);
      }
    }
  }
  return ordered;
}

}  // namespace sgdcheck::ensemble
