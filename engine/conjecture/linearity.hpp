#pragma once

#include <cstddef>
#include <vector>

#include <sgdcheck/engine/claims/statement.hpp>
#include <sgdcheck/engine/numbers/tape.hpp>

namespace sgdcheck {

/// The degree of a tape's first output in one input, as written: 0, 1, or 2 for anything else.
int degree_in(const Tape& tape, std::size_t input);

/// The relations of which a statement is a conjunction.
std::vector<const Statement*> conjuncts_of(const Statement& statement);

}  // namespace sgdcheck
