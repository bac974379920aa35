#pragma once

#include <map>
#include <string>
#include <vector>

#include <sgdcheck/engine/mutation/mutation.hpp>

namespace sgdcheck {

/// The faults of the reference optimizers, of the noise and of every formula.
std::vector<Mutant> all_mutants();

/// The formula mutants that may survive, by name, each with its reason.
const std::map<std::string, std::string>& excuses();

}  // namespace sgdcheck
