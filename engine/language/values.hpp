#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <sgdcheck/engine/claims/statement.hpp>
#include <sgdcheck/engine/numbers/tape.hpp>

// Arithmetic within the limits. Internal to the language.
namespace sgdcheck::language {

struct Value {
  Real real;
  std::optional<Real> number;  ///< Its value, which a constant term has too.
  std::size_t depth = 0;
  std::size_t serial = 0;  ///< Copies share it.
  bool varies = false;     ///< With the variables.

  bool is_integer() const;
  /// Equal keys mean equal values.
  std::string key() const;
};

struct Proposition {
  Statement statement;
  std::optional<bool> truth;  ///< Wherever it is defined, if numbers settle that.
  bool is_defined = false;    ///< Surely, and everywhere.
  std::size_t depth = 0;
  std::size_t size = 1;  ///< The work of `select` on it.
};

/// What a Calculator throws at a limit. The evaluator knows the place.
struct PastLimit {
  std::string cause;
};

class Calculator {
 public:
  /// `keeps_constants` leaves irrational constants as terms.
  explicit Calculator(bool keeps_constants) : keeps_constants_(keeps_constants) {}

  void spend(std::size_t steps);
  Value value(const Real& real, bool varies = false);
  Value apply(Op op, const std::vector<Value>& operands);
  /// `op` over one or more operands, in a tree of logarithmic depth if there are many.
  Value fold(Op op, std::span<const Value> operands);
  Value run(const Tape& tape, std::vector<Value> inputs);
  Value select(const Proposition& condition, const Value& then, const Value& otherwise);

  Proposition relate(const Value& a, const std::string& relation, const Value& b);
  Proposition connect(Statement::Kind kind, std::vector<Proposition> parts);

 private:
  bool keeps_constants_;
  std::size_t steps_ = 0;
  std::size_t serials_ = 0;
};

}  // namespace sgdcheck::language
