#pragma once

#include <cstddef>
#include <vector>

#include <sgdcheck/optimizers/minima/model.hpp>

// Rules for averaging over independent noise variables.
namespace sgdcheck::minima {

/// A node gives each variable's distance from its mean, in standard deviations.
struct WeightedNode {
  double weight;
  std::vector<double> offsets;
};
using Rule = std::vector<WeightedNode>;
using Kinds = std::vector<NoiseVariable::Kind>;

/// For one variable, exact below the degree 2·size. A sign needs no more than two nodes.
Rule gauss_rule(NoiseVariable::Kind kind, std::size_t size);
/// For one continuous variable, with nodes that are about evenly spaced. It resolves narrow
/// features, where a Gauss rule spends most of its nodes on the tails.
Rule even_rule(NoiseVariable::Kind kind, std::size_t size);
/// The widest gap between the nodes of a rule for one variable.
double widest_gap(const Rule& rule);
/// Exact up to the total degree 3 on the axes alone, and 5 `with_pairs` of them.
Rule sparse_rule(const Kinds& kinds, bool with_pairs);
/// The first `size` points of Sobol's sequence; `size` is a power of two.
Rule quasi_random_rule(const Kinds& kinds, std::size_t size);
/// For the variables of `a` and then those of `b`.
Rule product(const Rule& a, const Rule& b);

}  // namespace sgdcheck::minima
