#pragma once

#include <vector>

#include <sgdcheck/optimizers/ensemble/graph.hpp>

namespace sgdcheck::ensemble {

/// The product of three factors, kept apart so that the first two cost nothing per chain.
struct Scaled {
  double constant = 1;
  NodeId per_step = Graph::one;
  NodeId per_chain = Graph::one;

  bool is_constant() const { return per_step == Graph::one && per_chain == Graph::one; }
  Scaled operator-() const { return {-constant, per_step, per_chain}; }
};

/// Arithmetic that builds few per-chain operations. It pulls factors out but never multiplies a
/// bracket out, which could cancel digits, and never drops an operand, which could hide a NaN.
class Algebra {
 public:
  explicit Algebra(Graph& graph) : graph_(&graph) {}

  Scaled scaled(NodeId id) const;
  NodeId node(const Scaled& a);

  Scaled product(Scaled a, Scaled b);
  Scaled quotient(const Scaled& a, const Scaled& b);
  Scaled reciprocal(const Scaled& a);
  Scaled power(const Scaled& base, const Scaled& exponent);
  /// From left to right, after collecting like terms and terms with a common factor.
  Scaled sum(const std::vector<Scaled>& terms);

 private:
  Scaled plus(Scaled a, Scaled b);
  Scaled fold(const std::vector<Scaled>& terms);
  std::vector<Scaled> collect_like_terms(const std::vector<Scaled>& terms);
  std::vector<Scaled> collect_common_factors(const std::vector<Scaled>& terms);

  Graph* graph_;
};

}  // namespace sgdcheck::ensemble
