#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <sgdcheck/optimizers/ensemble/ensemble.hpp>

namespace sgdcheck {

/// Those of `avx512`, `avx2` and `portable` that this processor can run, fastest first. All give
/// the same draws, and the first two the same results bit for bit.
std::vector<std::string> instruction_sets();

/// The one that `simulate` uses: the environment variable SGDCHECK_ISA, or else the fastest.
std::string default_instruction_set();

/// Throws std::invalid_argument unless the instruction set is among `instruction_sets()`.
Samples simulate(const Process& process, const EnsembleSize& size, const Streams& streams,
                 std::string_view instruction_set);

}  // namespace sgdcheck
