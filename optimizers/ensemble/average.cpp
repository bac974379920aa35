#include <sgdcheck/optimizers/ensemble/average.hpp>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <sgdcheck/engine/numbers/tape.hpp>
#include <sgdcheck/optimizers/ensemble/instruction_sets.hpp>
#include <sgdcheck/optimizers/ensemble/tile.hpp>

// The state of the compiled step is the running sums, a weight, and then the three groups. It
// updates the sums in place and leaves the rest alone.
namespace sgdcheck::ensemble {
namespace {

/// A long axis is dealt into this many running sums, whatever the width of a tile.
constexpr std::size_t strands = 64;
constexpr std::size_t shortest_axis_in_lanes = 24;
constexpr std::size_t evaluations_per_chunk = 16384;
constexpr std::size_t most_chunks = 32;

std::size_t parts(std::size_t size, std::size_t part) { return (size + part - 1) / part; }

/// An axis and its place in the state.
struct Input {
  Axis axis;
  std::size_t slot;

  std::size_t size() const { return axis.values->size(); }
  double weight(std::size_t i) const {
    return axis.weights.empty() ? 1 / static_cast<double>(size()) : axis.weights[i];
  }

  void broadcast(Tile& tile, std::size_t i) const {
    for (std::size_t j = 0; j < axis.values->dimension(); ++j) {
      std::ranges::fill(tile.input(slot + j), axis.values->coordinate(j)[i]);
    }
  }

  /// One sample in each lane. Spare lanes repeat the first, so they are defined where it is.
  void spread(Tile& tile, std::size_t first, std::size_t count) const {
    for (std::size_t j = 0; j < axis.values->dimension(); ++j) {
      const auto values = axis.values->coordinate(j).subspan(first, count);
      const auto lanes = tile.input(slot + j);
      std::fill(std::ranges::copy(values, lanes.begin()).out, lanes.end(), values.front());
    }
  }
};

struct Job {
  const Stage* stage;
  std::size_t outputs;
  Input kept;
  Input longer;
  Input shorter;

  std::size_t width() const { return stage->chains.kernel().width; }

  template <class Work>
  void for_each_task(std::size_t count, const Work& work) const {
    tbb::this_task_arena::isolate([&] {
      tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count), [&](const auto& tasks) {
        Tile tile(*stage);
        for (std::size_t task = tasks.begin(); task != tasks.end(); ++task) {
          work(tile, task);
        }
      });
    });
  }

  void clear_sums(Tile& tile) const {
    for (std::size_t j = 0; j < outputs; ++j) {
      std::ranges::fill(tile.input(j), 0.0);
    }
  }

  /// Adds the terms for each sample of the shorter axis, in the first `count` lanes.
  template <class Weight>
  void sweep(Tile& tile, std::size_t count, const Weight& weight_of_lane) const {
    const auto weights = tile.input(outputs);
    std::ranges::fill(weights.subspan(count), 0.0);
    for (std::size_t i = 0; i < shorter.size(); ++i) {
      if (shorter.size() > 1) {
        shorter.broadcast(tile, i);
      }
      const double weight = shorter.weight(i);
      for (std::size_t lane = 0; lane < count; ++lane) {
        weights[lane] = weight * weight_of_lane(lane);
      }
      tile.run({});
    }
  }

  Samples with_kept_axis_in_lanes() const {
    Samples means(outputs, kept.size());
    for_each_task(parts(kept.size(), width()), [&](Tile& tile, std::size_t task) {
      const std::size_t first = task * width();
      const std::size_t count = std::min(width(), kept.size() - first);
      clear_sums(tile);
      kept.spread(tile, first, count);
      shorter.broadcast(tile, 0);
      for (std::size_t i = 0; i < longer.size(); ++i) {
        longer.broadcast(tile, i);
        sweep(tile, count, [weight = longer.weight(i)](std::size_t) { return weight; });
      }
      for (std::size_t j = 0; j < outputs; ++j) {
        std::ranges::copy(tile.output(j).first(count), means.coordinate(j).subspan(first).begin());
      }
    });
    return means;
  }

  /// Adds the samples of the longer axis from `begin` to `end` to `sums`.
  void add_chunk(Tile& tile, std::size_t begin, std::size_t end, std::span<double> sums) const {
    for (std::size_t strand = 0; strand < strands; strand += width()) {
      clear_sums(tile);
      for (std::size_t first = begin + strand; first < end; first += strands) {
        const std::size_t count = std::min(width(), end - first);
        longer.spread(tile, first, count);
        if (longer.axis.weights.empty()) {
          sweep(tile, count, [weight = longer.weight(0)](std::size_t) { return weight; });
        } else {
          sweep(tile, count, [&](std::size_t lane) { return longer.axis.weights[first + lane]; });
        }
      }
      for (std::size_t j = 0; j < outputs; ++j) {
        sums[j] = std::accumulate(tile.output(j).begin(), tile.output(j).end(), sums[j]);
      }
    }
  }

  Samples with_longer_axis_in_lanes() const {
    const std::size_t wanted =
        std::min(most_chunks, parts(longer.size() * shorter.size(), evaluations_per_chunk));
    const std::size_t length = parts(longer.size(), wanted * strands) * strands;
    const std::size_t chunks = parts(longer.size(), length);
    std::vector<double> sums(kept.size() * chunks * outputs);
    for_each_task(kept.size() * chunks, [&](Tile& tile, std::size_t task) {
      const std::size_t begin = task % chunks * length;
      kept.broadcast(tile, task / chunks);
      shorter.broadcast(tile, 0);
      add_chunk(tile, begin, std::min(begin + length, longer.size()),
                std::span(sums).subspan(task * outputs, outputs));
    });
    Samples means(outputs, kept.size());
    for (std::size_t task = 0; task < kept.size() * chunks; ++task) {
      for (std::size_t j = 0; j < outputs; ++j) {
        means.coordinate(j)[task / chunks] += sums[task * outputs + j];
      }
    }
    return means;
  }
};

}  // namespace

Average::Average(const std::array<Vector, 3>& variables, const Vector& terms)
    : outputs_(terms.size()) {
  Trace trace{sgdcheck::variables("sum", outputs_)};
  const Real weight = Real::variable("weight");
  trace.next_state = trace.state + weight * terms;
  trace.state.push_back(weight);
  for (const Vector& group : variables) {
    trace.state = joined(std::move(trace.state), group);
  }
  stage_ = std::make_shared<const Stage>(
      compile(trace, find_kernel(default_instruction_set()), 1, Runs::often));
}

Samples Average::operator()(const std::array<Axis, 3>& axes, std::size_t kept) const {
  std::vector<Input> inputs;
  inputs.reserve(axes.size());
  std::size_t slot = outputs_ + 1;
  for (const Axis& axis : axes) {
    inputs.push_back({axis, std::exchange(slot, slot + axis.values->dimension())});
  }
  Job job{stage_.get(), outputs_, inputs[kept], inputs[(kept + 1) % 3], inputs[(kept + 2) % 3]};
  if (job.longer.size() < job.shorter.size()) {
    std::swap(job.longer, job.shorter);
  }
  return job.longer.size() < shortest_axis_in_lanes ? job.with_kept_axis_in_lanes()
                                                    : job.with_longer_axis_in_lanes();
}

std::size_t Average::operations() const { return stage_->chains.program().operations.size(); }

}  // namespace sgdcheck::ensemble
