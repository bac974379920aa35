#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <sgdcheck/engine/numbers/ball.hpp>

// Exact real roots of integer polynomials, from Calcium. They settle equalities that intervals
// cannot. Internal to the engine.
namespace sgdcheck {

/// Operations draw on this thread's `algebraic_work`, and give nothing once they cannot afford it
/// or if their result is not algebraic. Their operands must be in their domains.
class Algebraic {
 public:
  /// The root in [low, high] of the polynomial with these coefficients, the constant first.
  struct Definition {
    std::vector<Integer> coefficients;
    Rational low;
    Rational high;

    /// A narrow interval around a change of sign. Empty if there is none, or if 0 is a root.
    std::optional<Ball> bisected() const;
  };

  explicit Algebraic(const Rational& value);
  /// Empty unless there is exactly one, and it takes little work to isolate.
  static std::optional<Algebraic> root(const Definition& definition);

  std::optional<Algebraic> unary(Op op) const;
  std::optional<Algebraic> binary(Op op, const Algebraic& other) const;
  Order compare(const Algebraic& other) const;

  std::optional<Rational> rational() const;
  Ball enclosure() const;
  /// Null unless it came from `root`.
  const Definition* definition() const;

 private:
  Algebraic();
  std::optional<Algebraic> power(const Rational& exponent) const;

  struct Data;
  std::shared_ptr<Data> data_;
};

}  // namespace sgdcheck
