#pragma once

#include <vector>

#include <sgdcheck/engine/mutation/mutation.hpp>

namespace sgdcheck {

/// The faults of a formula, derived from its trace: each coefficient 10% larger, each sign flipped,
/// each term dropped, min and max exchanged, and the parameters `mu` and `L` exchanged. Of faults
/// that give the same function, one is kept; one that is defined nowhere is no formula, and is not.
/// One that the solver proves equal to the formula comes with that excuse.
std::vector<Mutant> formula_mutants(const RealFormula& formula);

}  // namespace sgdcheck
