#pragma once

#include <vector>

#include <sgdcheck/optimizers/ensemble/kernel.hpp>
#include <sgdcheck/optimizers/ensemble/routine.hpp>

namespace sgdcheck::ensemble {

/// Replaces each run of arithmetic and gathers with machine code that keeps its values in
/// registers and gives the same bits. Only the slots at `outputs` are sure to be written.
/// Leaves the routine to the interpreter without AVX2, Xbyak or leave to execute new memory.
void translate(Routine& routine, const std::vector<Offset>& outputs, const Kernel& kernel);

}  // namespace sgdcheck::ensemble
