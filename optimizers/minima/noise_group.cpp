#include <sgdcheck/optimizers/minima/noise_group.hpp>

#include <bit>
#include <cmath>

namespace sgdcheck::minima {
namespace {

using Kind = NoiseVariable::Kind;

constexpr std::size_t most_exact_nodes = 16384;
constexpr std::size_t longest_gauss_rule = 64;
/// Below this, a grid is a worse estimate than quasi-random points.
constexpr std::size_t shortest_estimate = 6;
/// A step rounded over this many gaps is integrated to about 12 digits.
constexpr double gaps_of_a_blur = 3;
/// Stands for every higher degree too, and for what is no polynomial.
constexpr std::size_t unbounded = 2 * longest_gauss_rule;

}  // namespace

NoiseGroup::NoiseGroup(const std::vector<NoiseVariable>& noise, const Indices& members,
                       const Tape& tape, std::size_t factors, bool has_branches)
    : noise_(noise), has_branches_(has_branches), sizes_(noise_.size()) {
  for (const std::size_t i : members) {
    const std::size_t degree = factors * total_degree(tape, {i}, unbounded);
    if (degree <= 1) {
      continue;  // The variables are independent, so this one's mean is enough.
    }
    const bool is_sign = noise_[i].kind == Kind::rademacher;
    sizes_[i] = is_sign ? 2 : degree / 2 + 1;
    (degree < unbounded ? polynomial_ : is_sign ? signs_ : others_).push_back(i);
  }
  polynomial_degree_ = factors * total_degree(tape, polynomial_, unbounded);
  for (const Indices& group : {polynomial_, signs_, others_}) {
    order_.insert(order_.end(), group.begin(), group.end());
  }
  exact_ = exact_part();
}

NoiseGroup::Estimate NoiseGroup::estimate(std::size_t budget, int level) const {
  if (exact_ && others_.empty()) {
    return {*exact_};
  }
  // The nodes that the budget leaves for each variable without an exact rule.
  const double size =
      exact_ ? std::pow(static_cast<double>(budget) / static_cast<double>(exact_->size()),
                        1 / static_cast<double>(others_.size()))
             : 0;
  if (!exact_ || size < shortest_estimate || (has_branches_ && others_.size() > 1)) {
    const std::size_t nodes = std::bit_floor(budget) >> (2 * level);
    // Second derivatives of a narrower step would be mostly the noise of these points.
    return {quasi_random_rule(kinds(order_), nodes), std::pow(nodes, -0.25)};
  }
  const auto nodes = static_cast<std::size_t>(size * std::pow(0.5, level / 2.0));
  const bool is_even = has_branches_ || size > longest_gauss_rule;
  Estimate result{*exact_};
  for (const Kind kind : kinds(others_)) {
    const Rule own = is_even ? even_rule(kind, nodes) : gauss_rule(kind, nodes);
    result = {product(result.rule, own), gaps_of_a_blur * widest_gap(own)};
  }
  return result;
}

Kinds NoiseGroup::kinds(const Indices& variables) const {
  Kinds result;
  for (const std::size_t i : variables) {
    result.push_back(noise_[i].kind);
  }
  return result;
}

// `rule` times the variables' own exact rules; empty if that has too many nodes.
std::optional<Rule> NoiseGroup::extended(Rule rule, const Indices& variables) const {
  for (const std::size_t i : variables) {
    if (rule.size() * sizes_[i] > most_exact_nodes) {
      return std::nullopt;
    }
    rule = product(rule, gauss_rule(noise_[i].kind, sizes_[i]));
  }
  return rule;
}

std::optional<Rule> NoiseGroup::exact_part() const {
  std::optional<Rule> rule = extended({{1, {}}}, polynomial_);
  const bool needs_pairs = polynomial_degree_ > 3;
  const std::size_t sparse_size = 2 * polynomial_.size() * (needs_pairs ? polynomial_.size() : 1);
  if (polynomial_degree_ <= 5 && sparse_size + 1 < (rule ? rule->size() : most_exact_nodes)) {
    rule = sparse_rule(kinds(polynomial_), needs_pairs);
  }
  return rule ? extended(*rule, signs_) : std::nullopt;
}

}  // namespace sgdcheck::minima
