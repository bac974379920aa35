#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <sgdcheck/engine/numbers/real.hpp>

namespace sgdcheck {

/// Terms flattened into straight-line code, with equal subterms merged: a function from the
/// values of `inputs` to the values of `outputs`.
class Tape {
 public:
  /// `variable` steps are the inputs, in order, at the front. A `constant` step holds a number, or
  /// a variable that is not among the inputs. Operands are indices of earlier steps.
  struct Step {
    Op op;
    std::array<std::size_t, 4> operands;
    Real constant;
  };

  Tape(const Vector& inputs, const Vector& outputs);

  std::size_t input_count() const { return input_count_; }
  const std::vector<Step>& steps() const { return steps_; }
  /// The step that gives each output.
  const std::vector<std::size_t>& outputs() const { return outputs_; }

  /// The outputs at the given inputs, which may be numbers of any arithmetic or terms.
  Vector operator()(const Vector& inputs) const;
  /// The value of every step at the given inputs.
  Vector values(const Vector& inputs) const;
  /// The value of a step that is no input, given those of the steps before it.
  Real value_of(std::size_t step, const Vector& earlier) const;

 private:
  std::size_t input_count_;
  std::vector<Step> steps_;
  std::vector<std::size_t> outputs_;
};

/// `count` new variables, named `name1`, `name2` and so on.
Vector variables(const std::string& name, std::size_t count);
Vector variables_named(const std::vector<std::string>& names);

/// The greatest total degree of an output in the given inputs, as written. `most` stands for every
/// higher degree too, and for what is no polynomial in them.
std::size_t total_degree(const Tape& tape, const std::vector<std::size_t>& inputs,
                         std::size_t most);

}  // namespace sgdcheck
