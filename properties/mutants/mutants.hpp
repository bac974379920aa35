#pragma once

#include <vector>

#include <sgdcheck/engine/mutation/mutation.hpp>

namespace sgdcheck {

/// The faults of the reference optimizers, of the noise and of every formula.
std::vector<Mutant> all_mutants();

}  // namespace sgdcheck
