#pragma once

#include <map>

#include <unordered_map>
#include <vector>

#include <z3++.h>

#include <sgdcheck/engine/evidence/solver.hpp>

// Terms and statements as Z3 formulas. Internal to the engine.
namespace sgdcheck {

/// Z3 leaves x/0 unspecified, so every value comes with the condition under which it is defined.
struct Encoded {
  z3::expr value;
  z3::expr defined;
};

class Encoding {
 public:
  Encoding(z3::context& context, const Vector& variables);

  Encoded encode(const Statement& statement);
  const std::vector<z3::expr>& unknowns() const { return unknowns_; }
  /// What pins the auxiliary variables that stand for quotients and roots.
  const z3::expr_vector& definitions() const { return definitions_; }

 private:
  Encoded encode(const Real& term);
  Encoded encode_operation(const Term& term);
  Encoded quotient(const Encoded& top, const Encoded& bottom);
  Encoded root(const Encoded& a, int degree);
  Encoded power(const Encoded& base, const Real& exponent);
  z3::expr auxiliary();

  z3::context& context_;
  std::vector<z3::expr> unknowns_;
  z3::expr_vector definitions_;
  std::unordered_map<const Term*, Encoded> terms_;
  /// By the ids of their operands, so that a repeated quotient or root is one variable.
  std::map<std::pair<unsigned, long>, z3::expr> auxiliaries_;
};

}  // namespace sgdcheck
