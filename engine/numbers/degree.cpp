#include <algorithm>
#include <cmath>

#include <sgdcheck/engine/numbers/tape.hpp>

namespace sgdcheck {
namespace {

using Indices = std::vector<std::size_t>;

std::size_t degree_of(const Tape& tape, const Tape::Step& step, const Indices& degrees,
                      std::size_t most) {
  const auto of = [&](int i) { return i < arity(step.op) ? degrees[step.operands.at(i)] : 0; };
  if (is_sum(step.op) || step.op == Op::negate) {
    return std::max(of(0), of(1));
  }
  if (step.op == Op::multiply || (step.op == Op::divide && of(1) == 0)) {
    return of(0) + of(1);
  }
  if (step.op == Op::power && tape.steps()[step.operands[1]].op == Op::constant) {
    const double exponent = tape.steps()[step.operands[1]].constant.to_double();
    if (exponent >= 0 && exponent < static_cast<double>(most) && exponent == std::floor(exponent)) {
      return of(0) * static_cast<std::size_t>(exponent);
    }
  }
  // A branch keeps the degree of its sides, as long as its condition is constant.
  return of(0) + of(1) == 0 ? std::max(of(2), of(3)) : most;
}

}  // namespace

std::size_t total_degree(const Tape& tape, const Indices& inputs, std::size_t most) {
  Indices degrees;
  for (const Tape::Step& step : tape.steps()) {
    degrees.push_back(step.op == Op::variable
                          ? static_cast<std::size_t>(std::ranges::count(inputs, degrees.size()))
                          : std::min(degree_of(tape, step, degrees, most), most));
  }
  std::size_t greatest = 0;
  for (const std::size_t output : tape.outputs()) {
    greatest = std::max(greatest, degrees[output]);
  }
  return greatest;
}

}  // namespace sgdcheck
