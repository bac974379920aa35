#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <sgdcheck/engine/evidence/estimate.hpp>
#include <sgdcheck/engine/numbers/matrix.hpp>

namespace sgdcheck {

/// What a claim says about one case: relations with both their sides, joined by logic. It holds no
/// tolerance and no truth value; the engine judges it. Connectives guard from left to right.
struct Statement {
  enum class Kind : std::uint8_t {
    // clang-format off
    less, less_equal, equal, not_equal, near,
    all, any, negation, implication, equivalence,
    // clang-format on
  };

  Kind kind = Kind::all;
  Real left;
  Real right;
  Real scale;  ///< Of `near`.
  /// Where a side was measured: that side's uncertainty.
  std::optional<Estimate> left_estimate;
  std::optional<Estimate> right_estimate;
  std::vector<Statement> parts;
  std::string name;

  bool is_relation() const { return kind < Kind::all; }
  /// Names a part of a claim. Reports say which part failed, and give each part's tightness.
  Statement named(std::string part) &&;
};

Statement operator<(const Real& a, const Real& b);
Statement operator<=(const Real& a, const Real& b);
Statement operator>(const Real& a, const Real& b);
Statement operator>=(const Real& a, const Real& b);
Statement operator==(const Real& a, const Real& b);
Statement operator!=(const Real& a, const Real& b);
Statement equal(const Vector& a, const Vector& b);
Statement equal(const Matrix& a, const Matrix& b);

/// |value − target| ≤ resolution · scale, with the resolution that the claim states. For limits and
/// for measurements. The scale is |target| unless given; matrices use the Frobenius norm.
Statement near(const Real& value, const Real& target);
Statement near(const Real& value, const Real& target, const Real& scale);
Statement near(const Matrix& value, const Matrix& target);

// These hold when the whole confidence interval does, and fail when all of it fails.
Statement near(const Estimate& value, const Real& target);
Statement near(const Estimate& value, const Real& target, const Real& scale);
Statement operator<=(const Estimate& value, const Real& bound);
Statement operator>=(const Estimate& value, const Real& bound);

Statement all_of(std::vector<Statement> parts);
Statement operator&&(Statement a, Statement b);
Statement operator||(Statement a, Statement b);
Statement operator!(Statement a);
/// A named part under a premise that no case meets makes its claim inconclusive.
Statement implies(Statement premise, Statement conclusion);
Statement iff(Statement a, Statement b);
/// A fact that the check established in plain C++, such as a rank.
Statement fact(bool truth);

/// `then` where the condition holds and `otherwise` elsewhere. Works on terms too.
Real select(const Statement& condition, const Real& then, const Real& otherwise);

/// Branches on numbers. If rounding hides the answer it throws, and the engine runs the case again
/// in higher precision. Throws std::logic_error on terms: use `select` there.
bool holds(const Statement& condition);

/// `<`, `<=`, `and`, `=>` and so on.
std::string symbol(Statement::Kind kind);
std::string to_string(const Statement& statement);

}  // namespace sgdcheck
