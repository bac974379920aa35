#include <sgdcheck/engine/claims/statement.hpp>

#include <array>
#include <stdexcept>
#include <utility>

namespace sgdcheck {
namespace {

using Kind = Statement::Kind;

Statement connect(Kind kind, Statement a, Statement b) {
  Statement result{.kind = kind};
  result.parts.push_back(std::move(a));
  result.parts.push_back(std::move(b));
  return result;
}

}  // namespace

Statement Statement::named(std::string part) && {
  name = std::move(part);
  return std::move(*this);
}

Statement operator<(const Real& a, const Real& b) { return {Kind::less, a, b}; }
Statement operator<=(const Real& a, const Real& b) { return {Kind::less_equal, a, b}; }
Statement operator>(const Real& a, const Real& b) { return b < a; }
Statement operator>=(const Real& a, const Real& b) { return b <= a; }
Statement operator==(const Real& a, const Real& b) { return {Kind::equal, a, b}; }
Statement operator!=(const Real& a, const Real& b) { return {Kind::not_equal, a, b}; }

Statement equal(const Vector& a, const Vector& b) {
  if (a.size() != b.size()) {
    throw std::invalid_argument("the two sides differ in size");
  }
  Statement result;
  for (std::size_t i = 0; i < a.size(); ++i) {
    result.parts.push_back(a[i] == b[i]);
  }
  return result;
}

Statement equal(const Matrix& a, const Matrix& b) { return equal(a.entries(), b.entries()); }

Statement near(const Real& value, const Real& target) { return near(value, target, abs(target)); }

Statement near(const Real& value, const Real& target, const Real& scale) {
  return {Kind::near, value, target, scale};
}

Statement near(const Matrix& value, const Matrix& target) {
  return near(frobenius_norm(value - target) / frobenius_norm(target), 0, 1);
}

Statement near(const Estimate& value, const Real& target) {
  return near(value, target, abs(target));
}

Statement near(const Estimate& value, const Real& target, const Real& scale) {
  return {Kind::near, Real::floating(value.value), target, scale, value};
}

Statement operator<=(const Estimate& value, const Real& bound) {
  return {Kind::less_equal, Real::floating(value.value), bound, 0, value};
}

Statement operator>=(const Estimate& value, const Real& bound) {
  return {Kind::less_equal, bound, Real::floating(value.value), 0, std::nullopt, value};
}

Statement all_of(std::vector<Statement> parts) { return {.parts = std::move(parts)}; }

Statement operator&&(Statement a, Statement b) {
  return connect(Kind::all, std::move(a), std::move(b));
}

Statement operator||(Statement a, Statement b) {
  return connect(Kind::any, std::move(a), std::move(b));
}

Statement operator!(Statement a) { return {.kind = Kind::negation, .parts = {std::move(a)}}; }

Statement implies(Statement premise, Statement conclusion) {
  return connect(Kind::implication, std::move(premise), std::move(conclusion));
}

Statement iff(Statement a, Statement b) {
  return connect(Kind::equivalence, std::move(a), std::move(b));
}

Statement fact(bool truth) { return Real(truth ? 1 : 0) == 1; }

Real select(const Statement& condition, const Real& then, const Real& otherwise) {
  const std::vector<Statement>& parts = condition.parts;
  switch (condition.kind) {
    case Kind::less:
      return branch(Op::if_less, condition.left, condition.right, then, otherwise);
    case Kind::less_equal:
      return branch(Op::if_less, condition.right, condition.left, otherwise, then);
    case Kind::equal:
      return branch(Op::if_equal, condition.left, condition.right, then, otherwise);
    case Kind::not_equal:
      return branch(Op::if_equal, condition.left, condition.right, otherwise, then);
    case Kind::near:
      throw std::logic_error("`near` depends on a claim's resolution, so it cannot select");
    case Kind::negation:
      return select(parts[0], otherwise, then);
    case Kind::implication:
      return select(parts[0], select(parts[1], then, otherwise), then);
    case Kind::equivalence:
      return select(parts[0], select(parts[1], then, otherwise), select(parts[1], otherwise, then));
    default: {
      const bool is_all = condition.kind == Kind::all;
      Real rest = is_all ? then : otherwise;
      for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
        rest = is_all ? select(*part, rest, otherwise) : select(*part, then, rest);
      }
      return rest;
    }
  }
}

std::string symbol(Statement::Kind kind) {
  static constexpr std::array symbols{"<", "<=", "=", "!=", "~", "and", "or", "not", "=>", "<=>"};
  return symbols.at(static_cast<std::size_t>(kind));
}

std::string to_string(const Statement& statement) {
  const std::string infix = " " + symbol(statement.kind) + " ";
  if (statement.is_relation()) {
    return to_string(statement.left) + infix + to_string(statement.right);
  }
  std::string text;
  for (const Statement& part : statement.parts) {
    text += text.empty() ? "" : infix;
    text += part.is_relation() ? to_string(part) : "(" + to_string(part) + ")";
  }
  return statement.kind == Kind::negation ? "not " + text : text;
}

}  // namespace sgdcheck
