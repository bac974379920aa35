#include <sgdcheck/engine/numbers/derivatives.hpp>

#include <array>

namespace sgdcheck {
namespace {

/// The adjoint that `result` = op(x…) hands to its operand `i`, given its own.
Real pull_back(Op op, const std::array<Real, 4>& x, const Real& result, int i,
               const Real& adjoint) {
  const Real& a = x[0];
  const Real& b = x[1];
  switch (op) {
    case Op::negate:
      return -adjoint;
    case Op::abs:
      return branch(Op::if_less, a, 0, -adjoint, adjoint);
    case Op::sqrt:
      return adjoint / (2 * result);
    case Op::exp:
      return adjoint * result;
    case Op::log:
      return adjoint / a;
    case Op::sin:
      return adjoint * cos(a);
    case Op::cos:
      return -adjoint * sin(a);
    case Op::tanh:
      return adjoint * (1 - square(result));
    case Op::atan:
      return adjoint / (1 + square(a));
    case Op::add:
      return adjoint;
    case Op::subtract:
      return i == 0 ? adjoint : -adjoint;
    case Op::multiply:
      return adjoint * x.at(1 - i);
    case Op::divide:
      return i == 0 ? adjoint / b : -(adjoint / b) * result;
    case Op::power:
      if (i == 0) {
        return b.is(0) ? Real(0) : adjoint * b * pow(a, b - 1);
      }
      return adjoint * result * log(a);
    case Op::min:
    case Op::max:
      return (i == 0) == (op == Op::min) ? branch(Op::if_less, a, b, adjoint, 0)
                                         : branch(Op::if_less, a, b, 0, adjoint);
    default:
      return i == 2 ? branch(op, a, b, adjoint, 0) : branch(op, a, b, 0, adjoint);
  }
}

Vector jacobian_entries(const Vector& x, const Vector& y) {
  Vector entries;
  for (const Real& component : y) {
    entries = joined(std::move(entries), gradient(component, x));
  }
  return entries;
}

}  // namespace

Vector gradient(const Real& term, const Vector& variables) {
  const Tape tape(variables, {term});
  return gradient(tape, tape.values(variables), tape.outputs().front());
}

Vector gradient(const Tape& tape, const Vector& values, std::size_t of_step) {
  return slice(adjoints(tape, values, of_step), 0, tape.input_count());
}

Vector adjoints(const Tape& tape, const Vector& values, std::size_t of_step) {
  Vector adjoints(values.size());
  adjoints[of_step] = 1;
  // Below a branch that is not taken, a zero adjoint may meet an undefined derivative.
  std::vector<bool> in_branch(values.size());
  for (std::size_t node = of_step + 1; node-- > tape.input_count();) {
    const Tape::Step& step = tape.steps()[node];
    if (adjoints[node].is(0)) {
      continue;
    }
    const int count = arity(step.op);
    std::array<Real, 4> operands;
    for (int i = 0; i < count; ++i) {
      operands.at(i) = values[step.operands.at(i)];
    }
    for (int i = count == 4 ? 2 : 0; i < count; ++i) {
      const std::size_t operand = step.operands.at(i);
      if (tape.steps()[operand].op == Op::constant) {
        continue;
      }
      Real share = pull_back(step.op, operands, values[node], i, adjoints[node]);
      if (in_branch[node] && !is_sum(step.op)) {
        share = branch(Op::if_equal, adjoints[node], 0, 0, share);
      }
      adjoints[operand] += share;
      in_branch[operand] = in_branch[operand] || in_branch[node] || count == 4;
    }
  }
  return adjoints;
}

SmoothMap::SmoothMap(std::size_t dimension, const std::function<Vector(const Vector&)>& function)
    : SmoothMap(variables("x", dimension), function) {}

SmoothMap::SmoothMap(const Vector& x, const std::function<Vector(const Vector&)>& function)
    : SmoothMap(x, function(x)) {}

SmoothMap::SmoothMap(const Vector& x, const Vector& y)
    : value_(x, y), jacobian_(x, jacobian_entries(x, y)) {}

Matrix SmoothMap::jacobian(const Vector& x) const {
  return {value_.outputs().size(), jacobian_(x)};
}

SmoothFunction::SmoothFunction(std::size_t dimension, const Function& function)
    : SmoothFunction(variables("x", dimension), function) {}

SmoothFunction::SmoothFunction(const Vector& x, const Function& function)
    : dimension_(x.size()), value_(x, {function(x)}), gradient_(x.size(), [this](const Vector& y) {
        return sgdcheck::gradient(value_(y).front(), y);
      }) {}

}  // namespace sgdcheck
