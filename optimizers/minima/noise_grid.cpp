#include <sgdcheck/optimizers/minima/noise_grid.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <optional>

#include <sgdcheck/optimizers/minima/quadrature.hpp>

namespace sgdcheck::minima {
namespace {

using Kind = NoiseVariable::Kind;
using Indices = std::vector<std::size_t>;

constexpr std::size_t most_nodes = 16384;
constexpr std::size_t most_evaluations = std::size_t{1} << 26;
constexpr std::size_t longest_gauss_rule = 64;
/// Below this, a grid is a worse estimate than quasi-random points.
constexpr std::size_t shortest_estimate = 6;
/// Stands for every higher degree too, and for what is no polynomial.
constexpr std::size_t unbounded = 2 * longest_gauss_rule;

double value_at(const NoiseVariable& noise, double offset) {
  switch (noise.kind) {
    case Kind::normal:
      return noise.first + noise.second * offset;
    case Kind::uniform:
      return (noise.first + noise.second +
              (noise.second - noise.first) * offset * std::numbers::inv_sqrt3) /
             2;
    default:
      return offset;
  }
}

class Planner {
 public:
  Planner(const std::vector<NoiseVariable>& noise, const Tape& tape, std::size_t factors)
      : noise_(&noise), sizes_(noise.size()) {
    for (std::size_t i = 0; i < noise.size(); ++i) {
      const std::size_t degree = factors * total_degree(tape, {i}, unbounded);
      if (degree <= 1) {
        continue;  // The variables are independent, so this one's mean is enough.
      }
      const bool is_sign = noise[i].kind == Kind::rademacher;
      sizes_[i] = is_sign ? 2 : degree / 2 + 1;
      (degree < unbounded ? polynomial_ : is_sign ? signs_ : others_).push_back(i);
    }
    polynomial_degree_ = factors * total_degree(tape, polynomial_, unbounded);
  }

  NoiseGrid grid(std::size_t budget) const {
    Indices order = polynomial_;
    order.insert(order.end(), signs_.begin(), signs_.end());
    order.insert(order.end(), others_.begin(), others_.end());
    const std::optional<Rule> exact = exact_part();
    if (exact && others_.empty()) {
      return placed(*exact, order, true);
    }
    const std::size_t size = exact ? estimate_size(exact->size(), budget) : 0;
    if (size < shortest_estimate) {
      return placed(quasi_random_rule(kinds(order), std::bit_floor(budget)), order, false);
    }
    Rule rule = *exact;
    for (const Kind kind : kinds(others_)) {
      rule = product(rule, gauss_rule(kind, size));
    }
    return placed(rule, order, false);
  }

 private:
  Kinds kinds(const Indices& variables) const {
    Kinds result;
    for (const std::size_t i : variables) {
      result.push_back((*noise_)[i].kind);
    }
    return result;
  }

  /// `rule` times the variables' own exact rules; empty if that has too many nodes.
  std::optional<Rule> extended(Rule rule, const Indices& variables) const {
    for (const std::size_t i : variables) {
      if (rule.size() * sizes_[i] > most_nodes) {
        return std::nullopt;
      }
      rule = product(rule, gauss_rule((*noise_)[i].kind, sizes_[i]));
    }
    return rule;
  }

  std::optional<Rule> exact_part() const {
    std::optional<Rule> rule = extended({{1, {}}}, polynomial_);
    const bool needs_pairs = polynomial_degree_ > 3;
    const std::size_t sparse_size = 2 * polynomial_.size() * (needs_pairs ? polynomial_.size() : 1);
    if (polynomial_degree_ <= 5 && sparse_size + 1 < (rule ? rule->size() : most_nodes)) {
      rule = sparse_rule(kinds(polynomial_), needs_pairs);
    }
    return rule ? extended(*rule, signs_) : std::nullopt;
  }

  /// The most nodes that the budget leaves for each variable without an exact rule.
  std::size_t estimate_size(std::size_t exact_nodes, std::size_t budget) const {
    std::size_t size = longest_gauss_rule;
    while (size > 1 && static_cast<double>(exact_nodes) * std::pow(size, others_.size()) >
                           static_cast<double>(budget)) {
      --size;
    }
    return size;
  }

  /// The rule is for the variables in `order`; the rest stay at their means.
  NoiseGrid placed(const Rule& rule, const Indices& order, bool is_exact) const {
    NoiseGrid grid{{noise_->size(), rule.size()}, {}, is_exact};
    for (std::size_t i = 0; i < noise_->size(); ++i) {
      std::ranges::fill(grid.nodes.coordinate(i), value_at((*noise_)[i], 0));
    }
    for (const WeightedNode& node : rule) {
      for (std::size_t k = 0; k < order.size(); ++k) {
        grid.nodes.coordinate(order[k])[grid.weights.size()] =
            value_at((*noise_)[order[k]], node.offsets[k]);
      }
      grid.weights.push_back(node.weight);
    }
    return grid;
  }

  const std::vector<NoiseVariable>* noise_;
  Indices sizes_;  ///< Of each variable's own exact rule.
  Indices polynomial_;
  Indices signs_;
  Indices others_;
  std::size_t polynomial_degree_ = 0;
};

}  // namespace

NoiseGrid noise_grid(const std::vector<NoiseVariable>& noise, const Tape& tape, std::size_t factors,
                     std::size_t rows) {
  return Planner(noise, tape, factors)
      .grid(std::clamp(most_evaluations / rows, longest_gauss_rule, most_nodes));
}

}  // namespace sgdcheck::minima
