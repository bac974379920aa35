#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include <sgdcheck/engine/claims/case.hpp>

namespace sgdcheck {

/// A claim for all values at once: its draws are variables, and their ranges hypotheses.
class SymbolicCase : public Case {
 public:
  Real real(const std::string& name, const Range& range) override {
    variables.push_back(Real::variable(name));
    given(range.contains(variables.back()));
    return variables.back();
  }
  void given(const Statement& hypothesis) override { hypotheses.push_back(hypothesis); }
  void must_see(const std::string& /*name*/, const Statement& /*condition*/) override {}
  void report(const std::string& /*name*/, double /*value*/) override {}
  Real number(const Real& constant) const override { return constant; }
  bool deep() const override { return false; }

  int integer(const std::string& /*name*/, int /*low*/, int /*high*/) override { refuse(); }
  std::size_t pick(const std::string& /*name*/,
                   const std::vector<std::string>& /*options*/) override {
    refuse();
  }
  std::size_t samples() const override { refuse(); }
  std::uint64_t noise_seed() override { refuse(); }

  Vector variables;
  std::vector<Statement> hypotheses;

 private:
  [[noreturn]] static void refuse() { throw std::logic_error("a solver claim draws only reals"); }
};

}  // namespace sgdcheck
