#pragma once

#include <optional>
#include <string>

#include <sgdcheck/engine/evidence/solver.hpp>

namespace sgdcheck {

/// The query as declarations and assertions in SMT-LIB 2, with its variables named x0, x1 and so
/// on. Empty if it plainly has no solution. Throws NotAlgebraic.
std::optional<std::string> smt_script(const Query& query);

}  // namespace sgdcheck
