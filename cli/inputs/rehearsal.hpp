#pragma once

#include <string>
#include <vector>

#include <sgdcheck/engine/conjecture/conjecture.hpp>
#include <sgdcheck/engine/language/scope.hpp>

namespace sgdcheck::cli {

/// The formulas of one claim, as text.
struct WrittenClaim {
  std::vector<std::string> reals;
  std::vector<std::string> integers;
  std::vector<language::Source> given;
  language::Source holds;
};

/// Reads the formulas and unrolls them at a few small integers that the hypotheses allow, so that
/// a definition that never ends is found before anything is judged. Throws FormulaError.
Conjecture rehearsed(const WrittenClaim& written, const language::Scope& scope);

}  // namespace sgdcheck::cli
