#include <sgdcheck/optimizers/ensemble/executable.hpp>

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

namespace sgdcheck::ensemble {
namespace {

constexpr std::size_t instructions_between_pauses = 256;

/// As long as its draws and code leave room in the first-level cache.
std::size_t choose_block_steps(const Program& program, std::size_t width) {
  std::size_t steps = std::min<std::size_t>(width, 16);
  while (steps > 2 && (steps * (program.gaussians + program.uniforms + program.rows) > 16 ||
                       steps * program.operations.size() > instructions_between_pauses)) {
    steps /= 2;
  }
  return steps;
}

Kind kind_of(Place place) {
  if (place.area == Area::accumulator) {
    return Kind::accumulator;
  }
  return place.area < Area::constant ? Kind::slot : Kind::scalar;
}

/// The first operation of a step finds in the accumulator what the step before it wrote last.
Operation after(const Operation& last, Operation first) {
  if (last.result.area == Area::next_state && first.code != Code::function) {
    std::ranges::replace(first.operands, Place{Area::state, last.result.index}, Place{});
  }
  return first;
}

}  // namespace

Executable::Executable(Program program, const Kernel& kernel, std::size_t steps)
    : program_(std::move(program)),
      kernel_(&kernel),
      steps_(steps),
      block_steps_(choose_block_steps(program_, kernel.width)) {
  const auto reserve = [this](std::size_t size) {
    return std::exchange(memory_size_, memory_size_ + size);
  };
  reserve(kernel.width);  // The kernel's own slot.
  for (const bool in_place : program_.in_place) {
    const std::size_t even = reserve(kernel.width);
    state_.push_back({even, in_place ? even : reserve(kernel.width)});
  }
  gaussians_ = reserve(block_steps_ * program_.gaussians * kernel.width);
  uniforms_ = reserve(block_steps_ * program_.uniforms * kernel.width);
  // A `gather` looks one slot ahead.
  rows_ = reserve(program_.rows == 0 ? 0 : (block_steps_ * program_.rows + 1) * kernel.width);
  cells_ = reserve(program_.cells * kernel.width);
  temporaries_ = reserve(program_.temporaries * kernel.width);
  constants_ = reserve(program_.constants.size());
  per_step_ = reserve(block_steps_ * program_.per_step.size());
  if (memory_size_ > std::numeric_limits<std::uint32_t>::max()) {
    throw std::length_error("a process may need at most 32 GiB for one tile of chains");
  }
  block_ = link(steps < block_steps_ ? 0 : block_steps_);
  last_block_ = link(steps % block_steps_);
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
    case Area::cell:
      return cells_ + i * kernel_->width;
    case Area::temporary:
      return temporaries_ + i * kernel_->width;
    case Area::constant:
      return constants_ + i;
    case Area::per_step:
      return per_step_ + i * block_steps_ + step;
    default:
      return 0;
  }
}

Instruction Executable::instruction(const Operation& operation, std::size_t step) const {
  std::array<std::uint64_t, 4> offsets{};
  std::array<Kind, 4> kinds{};
  for (std::size_t i = 0; i < operation.operands.size(); ++i) {
    offsets[i] = offset(operation.operands[i], step);
    kinds[i] = kind_of(operation.operands[i]);
  }
  if (commutes(operation.code) && kinds[0] > kinds[1]) {
    std::swap(offsets[0], offsets[1]);
    std::swap(kinds[0], kinds[1]);
  }
  if (commutes(operation.code) && kinds[0] == Kind::slot && offsets[0] == offsets[1]) {
    kinds[1] = Kind::repeat;
  }
  if (operation.code == Code::gather) {
    offsets[3] = program_.columns;
  }
  const std::uint64_t result = offset(operation.result, step);
  Instruction linked{.pairs = {offsets[0] | offsets[1] << 32, offsets[2] | result << 32},
                     .fourth_operand = static_cast<std::uint32_t>(offsets[3]),
                     .kinds = kinds};
  kernel_->bind(linked, operation.code, operation.function,
                operation.result.area != Area::accumulator);
  return linked;
}

std::vector<Instruction> Executable::link(std::size_t steps) const {
  std::vector<Instruction> code;
  for (std::size_t step = 0; step < steps; ++step) {
    for (const Operation& operation : program_.operations) {
      const bool opens_later_step = step > 0 && &operation == &program_.operations.front();
      code.push_back(instruction(
          opens_later_step ? after(program_.operations.back(), operation) : operation, step));
      if (code.size() % instructions_between_pauses == 0) {
        code.push_back(instruction({Code::pause}, step));
      }
    }
  }
  code.push_back(instruction({Code::stop}, 0));
  return code;
}

}  // namespace sgdcheck::ensemble
