#pragma once

#include <optional>
#include <vector>

#include <sgdcheck/engine/numbers/tape.hpp>
#include <sgdcheck/optimizers/minima/quadrature.hpp>

namespace sgdcheck::minima {

/// The rules for noise variables that are averaged over together. They are the tape's first inputs,
/// and the integrand is any product of `factors` of its outputs.
class NoiseGroup {
 public:
  using Indices = std::vector<std::size_t>;

  struct Estimate {
    Rule rule;
    double blur = 0;  ///< See NoiseGrid.
  };

  NoiseGroup(const std::vector<NoiseVariable>& noise, const Indices& members, const Tape& tape,
             std::size_t factors, bool has_branches);

  /// Those for which a rule has offsets. For the other members, the mean is enough.
  const Indices& variables() const { return order_; }
  bool is_exact() const { return exact_ && others_.empty(); }
  /// With about `budget` nodes at the level 0, and fewer at each further one, unless it is exact.
  Estimate estimate(std::size_t budget, int level) const;

 private:
  Kinds kinds(const Indices& variables) const;
  std::optional<Rule> extended(Rule rule, const Indices& variables) const;
  std::optional<Rule> exact_part() const;

  std::vector<NoiseVariable> noise_;
  bool has_branches_;
  Indices sizes_;  ///< Of each variable's own exact rule.
  Indices polynomial_;
  Indices signs_;
  Indices others_;
  Indices order_;  ///< Those three, joined.
  std::size_t polynomial_degree_ = 0;
  std::optional<Rule> exact_;  ///< For the first two.
};

}  // namespace sgdcheck::minima
