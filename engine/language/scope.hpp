#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <sgdcheck/engine/claims/context.hpp>
#include <sgdcheck/engine/claims/statement.hpp>
#include <sgdcheck/engine/language/error.hpp>

// The formula language of docs/formulas.md. Every fault in a formula throws FormulaError.
namespace sgdcheck::language {

/// The head is a name with its parameters, if any: `q(l)` or `m`.
struct Definition {
  Source head;
  Source body;
};

/// These take one value, a number or a term, for each variable, and any thread may call them. They
/// throw TooLong where a sum or a recursion is past the limits at these values, and FormulaError
/// where it can never be unrolled. An irrational constant such as sqrt(2) stays a term, for the
/// solver, unless one of the values is a rounded number.
using Number = std::function<Real(const Vector& values)>;
using Condition = std::function<Statement(const Vector& values)>;

/// What formulas may refer to, besides their variables. Its formulas may outlive it.
class Scope {
 public:
  /// Checks the definitions' syntax. Their names are checked with each formula that reaches them.
  explicit Scope(const std::vector<Definition>& definitions = {},
                 const std::vector<RealFormula>& library = {});

  /// The name as formulas know it: `γ₁` is `gamma1`. Throws unless it is a name that is not yet
  /// taken, by the language or by a definition without parameters.
  std::string variable(const Source& name) const;

  /// Checks names, numbers of arguments and types, in every branch. The variables are results of
  /// `variable`.
  Number number(const Source& formula, const std::vector<std::string>& variables) const;
  Condition condition(const Source& formula, const std::vector<std::string>& variables) const;

  /// Checks every definition, used or not. Pass the variables of all the formulas.
  void check_definitions(const std::vector<std::string>& variables) const;

 private:
  std::shared_ptr<const struct Names> names_;
};

}  // namespace sgdcheck::language
