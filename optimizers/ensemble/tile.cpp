#include <sgdcheck/optimizers/ensemble/tile.hpp>

#include <algorithm>
#include <new>
#include <numeric>

#include <sgdcheck/optimizers/ensemble/split_mix.hpp>

namespace sgdcheck::ensemble {
namespace {

template <class T>
Aligned<T> zeros(std::size_t size) {
  Aligned<T> memory = hwy::AllocateAligned<T>(std::max<std::size_t>(size, 1));
  if (!memory) {
    throw std::bad_alloc();
  }
  std::fill_n(memory.get(), size, T{});
  return memory;
}

Aligned<double> load(const Executable& executable) {
  Aligned<double> memory = zeros<double>(executable.memory_size());
  std::ranges::copy(executable.program().constants,
                    memory.get() + executable.offset({Area::constant}));
  return memory;
}

std::uint64_t family_of(const TileKey& key, std::uint64_t law) {
  return split_mix(split_mix(split_mix(key.seed, 0), key.purpose), law);
}

std::uint64_t chain_of(const TileKey& key, std::size_t lane) {
  return key.shared ? 0 : key.first_chain + lane;
}

/// Each half of a state is a hash of the whole key, so two keys share a state with chance 2⁻¹²⁸.
void seed(std::uint32_t* generators, std::size_t width, const TileKey& key, std::uint64_t law) {
  const std::uint64_t family = family_of(key, law);
  for (std::size_t word = 0; word < generator_words; word += 2) {
    const std::uint64_t sequence = split_mix(family, word);
    for (std::size_t i = 0; i < width; ++i) {
      const std::uint64_t bits = split_mix(sequence, chain_of(key, i));
      generators[word * width + i] = static_cast<std::uint32_t>(bits);
      generators[(word + 1) * width + i] = static_cast<std::uint32_t>(bits >> 32);
    }
  }
}

}  // namespace

Tile::Tile(const Stage& stage)
    : chains_(&stage.chains),
      schedule_(&stage.schedule),
      table_(stage.table.get()),
      width_(stage.chains.kernel().width),
      memory_(load(stage.chains)),
      schedule_memory_(load(stage.schedule)),
      gaussian_generators_(zeros<std::uint32_t>(generator_words * width_)),
      uniform_generators_(zeros<std::uint32_t>(generator_words * width_)),
      row_generators_(zeros<std::uint32_t>(generator_words * width_)) {}

std::span<double> Tile::input(std::size_t j) {
  return {memory_.get() + chains_->offset({Area::state, j}), width_};
}

std::span<const double> Tile::output(std::size_t j) const {
  return {memory_.get() + chains_->offset({Area::state, j}, chains_->steps()), width_};
}

void Tile::supply_per_step_values(std::size_t steps_done) {
  const std::size_t lane = steps_done & (width_ - 1);  // Widths are powers of two.
  if (lane == 0) {
    double* n = schedule_memory_.get() + schedule_->offset({Area::state});
    const double* next_n = schedule_memory_.get() + schedule_->offset({Area::next_state});
    if (steps_done == 0) {
      std::iota(n, n + width_, 1.0);
    } else if (next_n != n) {
      std::copy_n(next_n, width_, n);
    }
    schedule_->run(1, schedule_memory_.get());
  }
  for (std::size_t j = 0; j < chains_->program().per_step.size(); ++j) {
    std::copy_n(schedule_memory_.get() + schedule_->offset({Area::next_state, j + 1}) + lane,
                chains_->block_steps(), memory_.get() + chains_->offset({Area::per_step, j}));
  }
}

void Tile::run(const TileKey& key) {
  const Program& program = chains_->program();
  const Kernel& kernel = chains_->kernel();
  if (program.gaussians > 0) {
    seed(gaussian_generators_.get(), width_, key, 0);
  }
  if (program.uniforms > 0) {
    seed(uniform_generators_.get(), width_, key, 1);
  }
  if (program.rows > 0) {
    seed(row_generators_.get(), width_, key, 2);
  }
  double* gaussians = memory_.get() + chains_->offset({Area::gaussian});
  double* uniforms = memory_.get() + chains_->offset({Area::uniform});
  double* rows = memory_.get() + chains_->offset({Area::row});
  for (std::size_t done = 0; done < chains_->steps(); done += chains_->block_steps()) {
    const std::size_t steps = std::min(chains_->block_steps(), chains_->steps() - done);
    if (!program.per_step.empty()) {
      supply_per_step_values(done);
    }
    kernel.gaussians(gaussian_generators_.get(), gaussians, steps * program.gaussians);
    kernel.uniforms(uniform_generators_.get(), uniforms, steps * program.uniforms);
    if (program.rows > 0) {
      kernel.indices(row_generators_.get(), rows, steps * program.rows, table_->rows());
    }
    chains_->run(steps, memory_.get());
  }
}

}  // namespace sgdcheck::ensemble
