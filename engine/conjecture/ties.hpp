#pragma once

#include <optional>
#include <vector>

#include <sgdcheck/engine/numbers/tape.hpp>

namespace sgdcheck {

/// Two steps of a tape whose order matters. Without a second, the first is compared with 0.
struct StepPair {
  std::size_t first;
  std::optional<std::size_t> second;
};

/// What an operation compares to know its branch or its domain.
std::optional<StepPair> compared_by(const Tape::Step& step);

/// The value of every step. The inputs that are intervals stand for a point at which tied pairs are
/// equal, as far as such a point can be shown to exist. Those pairs then compare as equal, and all
/// values enclose the ones at that point. Earlier pairs are solved for first.
Vector values_with_ties_solved(const Tape& tape, const Vector& inputs,
                               const std::vector<StepPair>& pairs);

}  // namespace sgdcheck
