#pragma once

#include <vector>

#include <sgdcheck/engine/conjecture/conjecture.hpp>

namespace sgdcheck {

/// The range of each integer that the hypotheses linear in the integers alone imply.
std::vector<Range> integer_bounds(const Conjecture& conjecture);

}  // namespace sgdcheck
