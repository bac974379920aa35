#pragma once

#include <cstdint>
#include <vector>

#include <sgdcheck/engine/numbers/tape.hpp>

namespace sgdcheck {

/// Points that differ from `base` in one coordinate, or in scale: on and just beside zeros of the
/// watched terms, and at extreme sizes. They reach thin regions, poles and narrow violations, which
/// sampling misses.
std::vector<Vector> leads_from(const Vector& base, const Tape& watched, std::uint64_t seed);

}  // namespace sgdcheck
