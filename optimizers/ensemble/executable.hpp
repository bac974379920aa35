#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <sgdcheck/optimizers/ensemble/kernel.hpp>
#include <sgdcheck/optimizers/ensemble/program.hpp>
#include <sgdcheck/optimizers/ensemble/routine.hpp>
#include <sgdcheck/optimizers/ensemble/table.hpp>

namespace sgdcheck::ensemble {

/// How often a tile runs its steps. A single step that runs once is not worth translating.
enum class Runs : std::uint8_t { once, often };

/// A program laid out in the memory of a tile and bound to a kernel, to be run a given number of
/// steps. Its code is unrolled over a block of steps, whose draws are made together.
class Executable {
 public:
  /// The table, if the program draws rows, must outlive it.
  Executable(Program program, const Kernel& kernel, std::size_t steps, Runs runs,
             const Table* table = nullptr);

  const Program& program() const { return program_; }
  const Kernel& kernel() const { return *kernel_; }
  std::size_t steps() const { return steps_; }
  /// Even, and a divisor of the tile's width.
  std::size_t block_steps() const { return block_steps_; }
  /// Runs a whole block, or the shorter last one.
  void run(std::size_t steps, double* memory) const {
    (steps == block_steps_ ? block_ : last_block_).run(memory);
  }

  /// In doubles, like the offsets.
  std::size_t memory_size() const { return memory_size_; }
  /// Where a place lies during the given step of a block, counted from 0.
  std::size_t offset(Place place, std::size_t step = 0) const;

 private:
  Routine link(std::size_t steps, Runs runs) const;
  Instruction instruction(const Operation& operation, std::size_t step) const;

  Program program_;
  const Kernel* kernel_;
  const Table* table_;
  std::size_t steps_;
  std::size_t block_steps_;
  /// The offsets of each coordinate before even and odd steps; equal if it is updated in place.
  std::vector<std::array<std::size_t, 2>> state_;
  std::size_t gaussians_ = 0;
  std::size_t uniforms_ = 0;
  std::size_t rows_ = 0;
  std::size_t temporaries_ = 0;
  std::size_t constants_ = 0;
  std::size_t per_step_ = 0;
  std::size_t memory_size_ = 0;
  Routine block_;
  Routine last_block_;
};

}  // namespace sgdcheck::ensemble
