#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include <sgdcheck/engine/claims/claim.hpp>

namespace sgdcheck {

/// What a formula throws when a sum or a recursion is too long to unroll at the given integers.
struct TooLong : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A claim that comes as bare formulas, with no generator of its own and no promise to be easy.
struct Conjecture {
  /// Its argument is the reals and then the integers. The reals are variables. The integers are
  /// numbers, or variables while their bounds are being read off, when it may throw anything.
  using Formula = std::function<Statement(const Vector& values)>;

  std::vector<std::string> reals;
  std::vector<std::string> integers;
  std::vector<Formula> given;
  Formula holds;
};

/// `claim` with a check that draws its cases from the hypotheses. The solver decides it where it
/// can, and otherwise a search does, each within a budget of work.
Claim with_conjecture(Claim claim, const Conjecture& conjecture);

}  // namespace sgdcheck
