#include <sgdcheck/optimizers/ensemble/algebra.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

namespace sgdcheck::ensemble {
namespace {

constexpr double largest_unrolled_exponent = 64;
constexpr std::ptrdiff_t shortest_split_sum = 8;

/// Whether a constant may be moved across other factors with no real risk of leaving the range.
bool is_moderate(double c) { return std::abs(c) >= 0x1p-64 && std::abs(c) <= 0x1p64; }

bool is_power_of_two(double c) { return std::abs(c) == std::ldexp(1.0, std::ilogb(c)); }

/// A factor that divides both constants exactly and leaves one of them at ±1, or else 1.
double common_constant(double a, double b) {
  const double least = std::min(std::abs(a), std::abs(b));
  const double greatest = std::max(std::abs(a), std::abs(b));
  if (!is_moderate(a) || !is_moderate(b) || greatest == 1) {
    return 1;
  }
  return least == greatest || is_power_of_two(least) ? least : 1;
}

}  // namespace

Scaled Algebra::scaled(NodeId id) const {
  const Node& value = (*graph_)[id];
  if (value.level == Level::constant) {
    return {.constant = value.value};
  }
  return value.level == Level::per_step ? Scaled{.per_step = id} : Scaled{.per_chain = id};
}

NodeId Algebra::node(const Scaled& a) {
  return graph_->product(graph_->product(graph_->constant(a.constant), a.per_step), a.per_chain);
}

Scaled Algebra::product(Scaled a, Scaled b) {
  if (!is_moderate(a.constant) || !is_moderate(b.constant)) {
    const NodeId left = node(a);
    return scaled(graph_->product(left, node(b)));
  }
  return {a.constant * b.constant, graph_->product(a.per_step, b.per_step),
          graph_->product(a.per_chain, b.per_chain)};
}

Scaled Algebra::reciprocal(const Scaled& a) {
  if (a.is_constant()) {
    return {1 / a.constant};
  }
  return scaled(graph_->operation(Op::divide, {Graph::one, node(a)}));
}

Scaled Algebra::quotient(const Scaled& a, const Scaled& b) {
  if (b.is_constant() ? is_moderate(b.constant) : b.per_chain == Graph::one) {
    return product(a, reciprocal(b));
  }
  return scaled(graph_->operation(Op::divide, {node(a), node(b)}));
}

Scaled Algebra::power(const Scaled& base, const Scaled& exponent) {
  const double size = std::abs(exponent.constant);
  const bool is_small_integer =
      size >= 1 && size <= largest_unrolled_exponent && size == std::floor(size);
  if (!exponent.is_constant() || !(is_small_integer || size == 0.5)) {
    return scaled(graph_->operation(Op::power, {node(base), node(exponent)}));
  }
  Scaled result = is_small_integer ? Scaled{} : scaled(graph_->operation(Op::sqrt, {node(base)}));
  Scaled square = base;
  for (auto bits = static_cast<unsigned>(size); bits != 0; bits /= 2) {
    if (bits % 2 == 1) {
      result = product(result, square);
    }
    square = product(square, square);
  }
  return exponent.constant < 0 ? reciprocal(result) : result;
}

Scaled Algebra::plus(Scaled a, Scaled b) {
  if (a.per_step == b.per_step && a.per_chain == b.per_chain) {
    return {a.constant + b.constant, a.per_step, a.per_chain};
  }
  Scaled common;
  if (a.per_step == b.per_step && a.per_chain != Graph::one && b.per_chain != Graph::one) {
    common = {common_constant(a.constant, b.constant), a.per_step};
    a = {a.constant / common.constant, Graph::one, a.per_chain};
    b = {b.constant / common.constant, Graph::one, b.per_chain};
  }
  // A factor of −1 becomes a subtraction.
  if (a.constant == -1 && b.constant == -1) {
    common = -common;
    a = -a;
    b = -b;
  } else if (a.constant == -1) {
    std::swap(a, b);
  }
  const NodeId total = b.constant == -1 ? graph_->operation(Op::subtract, {node(a), node(-b)})
                                        : graph_->operation(Op::add, {node(a), node(b)});
  return product(common, scaled(total));
}

Scaled Algebra::fold(const std::vector<Scaled>& terms) {
  Scaled total = terms.front();
  for (std::size_t i = 1; i < terms.size(); ++i) {
    total = plus(total, terms[i]);
  }
  return total;
}

std::vector<Scaled> Algebra::collect_like_terms(const std::vector<Scaled>& terms) {
  std::vector<Scaled> collected;
  std::map<std::pair<NodeId, NodeId>, std::size_t> positions;
  for (const Scaled& term : terms) {
    const auto [entry, is_new] =
        positions.try_emplace({term.per_step, term.per_chain}, collected.size());
    if (is_new) {
      collected.push_back(term);
    } else {
      collected[entry->second] = plus(collected[entry->second], term);
    }
  }
  return collected;
}

std::vector<Scaled> Algebra::collect_common_factors(const std::vector<Scaled>& terms) {
  const auto factors = [this](const Scaled& term) {
    const Node& value = (*graph_)[term.per_chain];
    return value.op == Op::multiply ? value.operands() : std::span<const NodeId>();
  };
  std::map<NodeId, std::size_t> occurrences;
  for (const Scaled& term : terms) {
    for (const NodeId factor : factors(term)) {
      ++occurrences[factor];
    }
  }
  // Each product goes to its more frequent factor, at the place of that factor's first product.
  std::vector<std::pair<NodeId, std::vector<Scaled>>> groups;
  std::map<NodeId, std::size_t> positions;
  for (const Scaled& term : terms) {
    const auto pair = factors(term);
    if (pair.empty() || (*graph_)[pair[0]].level != (*graph_)[pair[1]].level) {
      groups.push_back({Graph::one, {term}});
      continue;
    }
    const std::size_t chosen = occurrences[pair[1]] > occurrences[pair[0]] ? 1 : 0;
    const auto [entry, is_new] = positions.try_emplace(pair[chosen], groups.size());
    if (is_new) {
      groups.push_back({pair[chosen], {}});
    }
    groups[entry->second].second.push_back({term.constant, term.per_step, pair[1 - chosen]});
  }
  std::vector<Scaled> collected;
  for (const auto& [factor, cofactors] : groups) {
    Scaled total = fold(cofactors);
    total.per_chain = graph_->product(factor, total.per_chain);
    collected.push_back(total);
  }
  return collected;
}

Scaled Algebra::sum(const std::vector<Scaled>& terms) {
  const std::vector<Scaled> collected = collect_common_factors(collect_like_terms(terms));
  const auto is_product = [this](const Scaled& term) {
    return (*graph_)[term.per_chain].op == Op::multiply;
  };
  if (std::ranges::count_if(collected, is_product) < shortest_split_sum) {
    return fold(collected);
  }
  // A long inner product runs as two sums, which wait half as long. Other terms may cancel exactly,
  // so they stay together.
  std::array<std::vector<Scaled>, 2> halves;
  for (std::size_t products = 0; const Scaled& term : collected) {
    halves[is_product(term) ? products++ % 2 : 0].push_back(term);
  }
  return plus(fold(halves[0]), fold(halves[1]));
}

}  // namespace sgdcheck::ensemble
