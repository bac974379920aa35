#include <sgdcheck/engine/evidence/symbolic_case.hpp>

namespace sgdcheck {

Real SymbolicCase::real(const std::string& name, const Range& range) {
  if (range.is_whole) {
    throw NotAlgebraic("the integer " + name + " has too many values for the solver");
  }
  variables.push_back(Real::variable(name));
  if (!range.is_hint) {
    given(range.contains(variables.back()));
  }
  return variables.back();
}

int SymbolicCase::integer(const std::string& name, int low, int high) {
  if (high < low) {
    throw Discarded{};
  }
  if (integers.size() == counters_.size()) {
    counters_.push_back({low, high});
  }
  const int value = counters_[integers.size()].value;
  integers[name].fixed = value;
  return value;
}

bool SymbolicCase::advance() {
  variables.clear();
  hypotheses.clear();
  integers.clear();
  while (!counters_.empty() && counters_.back().value == counters_.back().high) {
    counters_.pop_back();
  }
  if (counters_.empty()) {
    return false;
  }
  ++counters_.back().value;
  return true;
}

}  // namespace sgdcheck
