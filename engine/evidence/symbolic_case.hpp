#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include <sgdcheck/engine/evidence/drawn_case.hpp>
#include <sgdcheck/engine/evidence/solver.hpp>

namespace sgdcheck {

/// A claim for all real values at once: its draws are variables, and their ranges hypotheses.
/// Integers and options take one value after another, over repeated runs of the check.
class SymbolicCase : public Case {
 public:
  Real real(const std::string& name, const Range& range) override;
  int integer(const std::string& name, int low, int high) override;
  std::size_t pick(const std::string& name, const std::vector<std::string>& options) override {
    return integer(name, 0, static_cast<int>(options.size()) - 1);
  }
  void given(const Statement& hypothesis) override { hypotheses.push_back(hypothesis); }
  void must_see(const std::string& /*name*/, const Statement& /*condition*/) override {}
  void report(const std::string& /*name*/, double /*value*/) override {}
  Real number(const Real& constant) const override { return constant; }
  bool deep() const override { return false; }
  std::size_t samples() const override { throw NotAlgebraic("the solver cannot sample"); }
  std::uint64_t noise_seed() override { return samples(); }

  /// Clears the case and moves on to the next values of the integers. False after the last.
  bool advance();

  Vector variables;
  std::vector<Statement> hypotheses;
  Choices integers;

 private:
  struct Counter {
    int value;
    int high;
  };
  std::vector<Counter> counters_;
};

}  // namespace sgdcheck
