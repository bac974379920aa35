#pragma once

#include <cstddef>
#include <vector>

#include <sgdcheck/optimizers/ensemble/kernel.hpp>
#include <sgdcheck/optimizers/ensemble/program.hpp>

namespace sgdcheck::ensemble {

/// A program laid out in the memory of a tile and bound to a kernel, to be run a given number of
/// steps. Its code is unrolled over a block of steps, whose draws are made together.
class Executable {
 public:
  Executable(Program program, const Kernel& kernel, std::size_t steps);

  const Program& program() const { return program_; }
  const Kernel& kernel() const { return *kernel_; }
  std::size_t steps() const { return steps_; }
  /// Even, and a divisor of the tile's width.
  std::size_t block_steps() const { return block_steps_; }
  /// The code of a whole block, or of the shorter last one.
  const Instruction* code(std::size_t steps) const {
    return (steps == block_steps_ ? block_ : last_block_).data();
  }

  /// In doubles, like the offsets.
  std::size_t memory_size() const { return memory_size_; }
  /// Where a place lies during the given step of a block, counted from 0.
  std::size_t offset(Place place, std::size_t step = 0) const;

 private:
  std::vector<Instruction> link(std::size_t steps) const;
  Instruction instruction(const Operation& operation, std::size_t step) const;

  Program program_;
  const Kernel* kernel_;
  std::size_t steps_;
  std::size_t block_steps_;
  /// The offsets of each coordinate before even and odd steps; equal if it is updated in place.
  std::vector<std::array<std::size_t, 2>> state_;
  std::size_t gaussians_ = 0;
  std::size_t uniforms_ = 0;
  std::size_t rows_ = 0;
  std::size_t cells_ = 0;
  std::size_t temporaries_ = 0;
  std::size_t constants_ = 0;
  std::size_t per_step_ = 0;
  std::size_t memory_size_ = 0;
  std::vector<Instruction> block_;
  std::vector<Instruction> last_block_;
};

}  // namespace sgdcheck::ensemble
