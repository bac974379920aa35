#include <sgdcheck/optimizers/ensemble/executable.hpp>

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

#include <sgdcheck/optimizers/ensemble/native/translate.hpp>

namespace sgdcheck::ensemble {
namespace {

/// As long as its draws and code leave room in the first-level cache.
std::size_t choose_block_steps(const Program& program, std::size_t width) {
  std::size_t steps = std::min<std::size_t>(width, 16);
  while (steps > 2 && (steps * (program.gaussians + program.uniforms + program.rows) > 16 ||
                       steps * program.operations.size() > 256)) {
    steps /= 2;
  }
  return steps;
}

}  // namespace

Executable::Executable(Program program, const Kernel& kernel, std::size_t steps, Runs runs,
                       const Table* table)
    : program_(std::move(program)),
      kernel_(&kernel),
      table_(table),
      steps_(steps),
      block_steps_(choose_block_steps(program_, kernel.width)) {
  const auto reserve = [this](std::size_t size) {
    return std::exchange(memory_size_, memory_size_ + size);
  };
  for (const bool in_place : program_.in_place) {
    const std::size_t even = reserve(kernel.width);
    state_.push_back({even, in_place ? even : reserve(kernel.width)});
  }
  gaussians_ = reserve(block_steps_ * program_.gaussians * kernel.width);
  uniforms_ = reserve(block_steps_ * program_.uniforms * kernel.width);
  rows_ = reserve(block_steps_ * program_.rows * kernel.width);
  temporaries_ = reserve(program_.temporaries * kernel.width);
  constants_ = reserve(program_.constants.size());
  per_step_ = reserve(block_steps_ * program_.per_step.size());
  if (memory_size_ * sizeof(double) > std::numeric_limits<std::int32_t>::max()) {
    throw std::length_error("a process may need at most 2 GiB for one tile of chains");
  }
  block_ = link(steps < block_steps_ ? 0 : block_steps_, runs);
  last_block_ = link(steps % block_steps_, runs);
}

std::size_t Executable::offset(Place place, std::size_t step) const {
  const std::size_t i = place.index;
  switch (place.area) {
    case Area::state:
      return state_[i][step % 2];
    case Area::next_state:
      return state_[i][(step + 1) % 2];
    case Area::gaussian:
      return gaussians_ + (step * program_.gaussians + i) * kernel_->width;
    case Area::uniform:
      return uniforms_ + (step * program_.uniforms + i) * kernel_->width;
    case Area::row:
      return rows_ + (step * program_.rows + i) * kernel_->width;
    case Area::temporary:
      return temporaries_ + i * kernel_->width;
    case Area::constant:
      return constants_ + i;
    default:
      return per_step_ + i * block_steps_ + step;
  }
}

Instruction Executable::instruction(const Operation& operation, std::size_t step) const {
  Instruction linked{kernel_->handler(operation.code, operation.function), operation.code};
  for (const Place place : operation.operands) {
    linked.operand_array[linked.operand_count++] = {static_cast<Offset>(offset(place, step)),
                                                    place.area >= Area::constant};
  }
  for (const Place place : operation.results) {
    linked.result_array[linked.result_count++] = static_cast<Offset>(offset(place, step));
  }
  if (operation.code == Code::gather) {
    linked.column = table_->column(operation.column);
  }
  return linked;
}

Routine Executable::link(std::size_t steps, Runs runs) const {
  Routine routine;
  for (std::size_t step = 0; step < steps; ++step) {
    for (const Operation& operation : program_.operations) {
      routine.instructions.push_back(instruction(operation, step));
    }
  }
  if ((steps_ > 1 || runs == Runs::often) && steps > 0) {
    std::vector<Offset> outputs;
    for (std::size_t j = 0; j < state_.size(); ++j) {
      outputs.push_back(static_cast<Offset>(offset({Area::state, j}, steps)));
    }
    translate(routine, outputs, *kernel_);
  }
  return routine;
}

}  // namespace sgdcheck::ensemble
