#include <sgdcheck/optimizers/ensemble/stage.hpp>

#include <utility>

#include <sgdcheck/optimizers/ensemble/simplify.hpp>
#include <sgdcheck/optimizers/ensemble/table.hpp>

namespace sgdcheck::ensemble {
namespace {

/// Whether a row and its sums are too many for the registers, in a batch that fits the first-level
/// cache. It is then quicker to store all rows than to store the sums after each row.
bool spills_its_rows(const Signature& signature, const Kernel& kernel) {
  constexpr std::size_t largest_batch = 16;
  return kernel.avx_lanes > 0 && 2 * signature.columns > kernel.avx_registers() &&
         signature.cells.size() <= largest_batch * signature.columns;
}

}  // namespace

Stage compile(const Trace& trace, const Kernel& kernel, std::size_t steps, Runs runs) {
  Graph graph;
  const NodeId n = graph.variable(Level::per_step);
  Vector variables{trace.n};
  std::vector<NodeId> inputs{n};
  const auto declare = [&](const Vector& group) {
    std::vector<NodeId> ids;
    for (const Real& variable : group) {
      variables.push_back(variable);
      ids.push_back(inputs.emplace_back(graph.variable(Level::per_chain)));
    }
    return ids;
  };
  Signature signature{.state = declare(trace.state),
                      .gaussians = declare(trace.random.gaussians()),
                      .uniforms = declare(trace.random.uniforms()),
                      .cells = declare(trace.random.cells())};
  signature.columns = trace.random.table() ? trace.random.table()->columns() : 0;
  signature.by_output = spills_its_rows(signature, kernel);
  signature.next_state = simplify(Tape(variables, trace.next_state), inputs, graph);

  Program chains = compile(graph, Level::per_chain, signature);
  const NodeId stride = graph.constant(static_cast<double>(kernel.width));
  std::vector<NodeId> per_step{graph.operation(Op::add, {n, stride})};
  per_step.insert(per_step.end(), chains.per_step.begin(), chains.per_step.end());
  Program schedule = compile(graph, Level::per_step, {.state = {n}, .next_state = per_step});
  return {{std::move(chains), kernel, steps, runs, trace.random.table().get()},
          {std::move(schedule), kernel, 1, Runs::once},
          trace.random.table()};
}

}  // namespace sgdcheck::ensemble
