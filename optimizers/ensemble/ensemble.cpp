#include <sgdcheck/optimizers/ensemble/ensemble.hpp>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include <fmt/format.h>
#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <sgdcheck/engine/numbers/tape.hpp>
#include <sgdcheck/optimizers/ensemble/instruction_sets.hpp>
#include <sgdcheck/optimizers/ensemble/ranks.hpp>
#include <sgdcheck/optimizers/ensemble/tile.hpp>

namespace sgdcheck {
namespace {

using ensemble::Kernel;
using ensemble::Stage;
using ensemble::Tile;
using ensemble::Trace;

struct CompiledProcess {
  std::size_t state_size;
  std::size_t observed_size;
  Stage start;
  Stage step;
  Stage observe;
};

CompiledProcess compile(const Process& process, const Kernel& kernel, std::size_t steps) {
  Trace start;
  start.next_state = process.start(start.random);
  const std::size_t size = start.next_state.size();

  Trace step{variables("state", size)};
  step.next_state = process.step(step.state, step.n, step.random);
  if (step.next_state.size() != size) {
    throw std::invalid_argument(
        fmt::format("a step must keep the size of the state, {}, but it gives {}", size,
                    step.next_state.size()));
  }

  Trace observe{step.state};
  observe.next_state = process.observe ? process.observe(observe.state) : observe.state;
  return {size, observe.next_state.size(), compile(start, kernel, 1), compile(step, kernel, steps),
          compile(observe, kernel, 1)};
}

void hand_over(const Tile& from, Tile& to, std::size_t size) {
  for (std::size_t j = 0; j < size; ++j) {
    std::ranges::copy(from.output(j), to.input(j).begin());
  }
}

// A small ensemble is done sooner than the ranks could meet.
bool is_worth_spreading(const EnsembleSize& size) {
  return size.chains >= ranks().count() &&
         static_cast<double>(size.chains) * static_cast<double>(size.steps) >= 1e6;
}

// Rank r runs the chains from bounds[r] up to bounds[r + 1].
std::vector<std::size_t> even_bounds(std::size_t chains, std::size_t ranks) {
  std::vector<std::size_t> bounds;
  for (std::size_t rank = 0; rank <= ranks; ++rank) {
    bounds.push_back(chains / ranks * rank + std::min(rank, chains % ranks));
  }
  return bounds;
}

std::uint64_t fingerprint(const EnsembleSize& size, const Streams& streams, std::size_t dimension) {
  std::uint64_t hash = streams.seed;
  for (const std::size_t part : {size.chains, size.steps, size.first_chain, dimension}) {
    hash = hash * 0x100000001b3 + part;  // The prime of FNV.
  }
  return hash;
}

}  // namespace

const Kernel& ensemble::find_kernel(std::string_view name) {
  const auto found = std::ranges::find(ensemble::kernels(), name, &Kernel::name);
  if (found == ensemble::kernels().end()) {
    throw std::invalid_argument(
        fmt::format("the instruction set (SGDCHECK_ISA) must be one of {} on this processor, but "
                    "it is '{}'",
                    fmt::join(instruction_sets(), ", "), name));
  }
  return *found;
}

std::vector<std::string> instruction_sets() {
  std::vector<std::string> names;
  for (const Kernel& kernel : ensemble::kernels()) {
    names.emplace_back(kernel.name);
  }
  return names;
}

std::string default_instruction_set() {
  const char* forced = std::getenv("SGDCHECK_ISA");  // NOLINT(concurrency-mt-unsafe)
  return forced != nullptr && *forced != '\0' ? forced : instruction_sets().front();
}

Samples simulate(const Process& process, const EnsembleSize& size, const Streams& streams) {
  return simulate(process, size, streams, default_instruction_set());
}

Samples simulate(const Process& process, const EnsembleSize& size, const Streams& streams,
                 std::string_view instruction_set) {
  const Kernel& kernel = ensemble::find_kernel(instruction_set);
  const CompiledProcess compiled = compile(process, kernel, size.steps);
  Samples samples(compiled.observed_size, size.chains);

  const Ranks alone;
  const Ranks& team = is_worth_spreading(size) ? ranks() : alone;
  const std::vector<std::size_t> bounds = even_bounds(size.chains, team.count());
  const std::size_t begin = bounds[team.index()];
  const std::size_t end = bounds[team.index() + 1];
  const std::uint64_t task = fingerprint(size, streams, samples.dimension());
  team.meet(task);

  const auto run_tiles = [&](const tbb::blocked_range<std::size_t>& tiles) {
    Tile start(compiled.start);
    Tile step(compiled.step);
    Tile observe(compiled.observe);
    for (std::size_t tile = tiles.begin(); tile != tiles.end(); ++tile) {
      const std::size_t first = begin + tile * kernel.width;
      start.run({streams.seed, 0, size.first_chain + first});
      hand_over(start, step, compiled.state_size);
      step.run({streams.seed, 1, size.first_chain + first, streams.shared});
      hand_over(step, observe, compiled.state_size);
      observe.run({});
      for (std::size_t j = 0; j < compiled.observed_size; ++j) {
        std::ranges::copy(observe.output(j).first(std::min(kernel.width, end - first)),
                          samples.coordinate(j).subspan(first).begin());
      }
    }
  };
  // Isolated, or a thread that waits here could take up another claim and hold this one back.
  tbb::this_task_arena::isolate([&] {
    const std::size_t tiles = (end - begin + kernel.width - 1) / kernel.width;
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, tiles), run_tiles);
  });
  team.meet(~task);  // A rank that threw meanwhile is elsewhere, and will not gather.
  for (std::size_t j = 0; j < samples.dimension(); ++j) {
    team.gather(samples.coordinate(j), bounds);
  }
  return samples;
}

}  // namespace sgdcheck
