#pragma once

#include <memory>
#include <vector>

#include <sgdcheck/optimizers/ensemble/instruction.hpp>

namespace sgdcheck::ensemble {

struct Routine {
  std::vector<Instruction> instructions;
  /// Keeps the handlers alive that were made at run time.
  std::shared_ptr<const void> machine_code;

  void run(double* memory) const {
    for (const Instruction& instruction : instructions) {
      instruction.handler(instruction, memory);
    }
  }
};

}  // namespace sgdcheck::ensemble
