#include <sgdcheck/optimizers/minima/quadrature.hpp>

#include <cmath>
#include <numbers>
#include <utility>

#include <boost/math/special_functions/erf.hpp>
#include <boost/random/sobol.hpp>

namespace sgdcheck::minima {
namespace {

using Kind = NoiseVariable::Kind;

constexpr std::size_t nodes_of_a_panel = 8;

/// b_k of the orthonormal polynomials, x p_k = b_{k+1} p_{k+1} + b_k p_{k−1}: Hermite's or
/// Legendre's.
double recurrence(Kind kind, std::size_t index) {
  const auto k = static_cast<double>(index);
  return std::sqrt(kind == Kind::normal ? k : 3 * k * k / (4 * k * k - 1));
}

/// 1 / Σ p_k(x)², which keeps its digits in the tails where an eigenvector does not.
double christoffel_weight(Kind kind, std::size_t size, double x) {
  double before = 0;
  double p = 1;
  double sum = 1;
  for (std::size_t k = 1; k < size; ++k) {
    before = std::exchange(p, (x * p - recurrence(kind, k - 1) * before) / recurrence(kind, k));
    sum += p * p;
  }
  return 1 / sum;
}

double quantile(Kind kind, double u) {
  switch (kind) {
    case Kind::normal:
      return std::numbers::sqrt2 * boost::math::erf_inv(2 * u - 1);
    case Kind::uniform:
      return std::numbers::sqrt3 * (2 * u - 1);
    default:
      return u < 0.5 ? -1 : 1;
  }
}

}  // namespace

// Golub and Welsch: the nodes are the eigenvalues of the recurrence's matrix.
Rule gauss_rule(Kind kind, std::size_t size) {
  if (size == 1) {
    return {{1, {0}}};
  }
  if (kind == Kind::rademacher || size == 2) {
    return {{0.5, {-1}}, {0.5, {1}}};
  }
  const Matrix jacobi(size, size, [kind](std::size_t i, std::size_t j) {
    return Real::floating(i + 1 == j || j + 1 == i ? recurrence(kind, std::max(i, j)) : 0);
  });
  const Vector roots = diagonalise(jacobi).values;
  Rule rule;
  for (std::size_t i = 0; i < size; ++i) {
    const double x = (roots[i].to_double() - roots[size - 1 - i].to_double()) / 2;
    rule.push_back({christoffel_weight(kind, size, x), {x}});
  }
  return rule;
}

// Under the normal law the trapezoid rule converges geometrically (Trefethen and Weideman, 2014).
// Its range grows with its size, so that rules of two sizes also differ by what the tails hold.
Rule even_rule(Kind kind, std::size_t size) {
  Rule rule;
  if (kind == Kind::normal) {
    const double range = 5.5 + std::log2(size) / 2;
    const double gap = 2 * range / static_cast<double>(size);
    for (std::size_t i = 0; i < size; ++i) {
      const double x = gap * (static_cast<double>(i) - static_cast<double>(size - 1) / 2);
      rule.push_back(
          {gap * std::exp(-x * x / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2, {x}});
    }
    return rule;
  }
  const Rule panel = gauss_rule(kind, nodes_of_a_panel);
  const std::size_t panels = (size + nodes_of_a_panel - 1) / nodes_of_a_panel;
  const auto count = static_cast<double>(panels);
  for (std::size_t i = 0; i < panels; ++i) {
    const double centre = std::numbers::sqrt3 * (2 * static_cast<double>(i) + 1 - count);
    for (const auto& [weight, offsets] : panel) {
      rule.push_back({weight / count, {(centre + offsets[0]) / count}});
    }
  }
  return rule;
}

double widest_gap(const Rule& rule) {
  double widest = 0;
  for (std::size_t i = 1; i < rule.size(); ++i) {
    widest = std::max(widest, rule[i].offsets[0] - rule[i - 1].offsets[0]);
  }
  return widest;
}

// A monomial of degree 5 in three or more variables has an odd power, and so the mean 0; likewise
// one of degree 3 in two. The others need only each variable's own three-point rule.
Rule sparse_rule(const Kinds& kinds, bool with_pairs) {
  Rule arms;
  std::vector<std::size_t> axes;
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    const Rule own = gauss_rule(kinds[i], 3);
    for (const WeightedNode& end : {own.front(), own.back()}) {
      arms.push_back({end.weight, std::vector<double>(kinds.size())});
      arms.back().offsets[i] = end.offsets[0];
      axes.push_back(i);
    }
  }
  Rule rule = arms;
  for (std::size_t a = 0; with_pairs && a < arms.size(); ++a) {
    for (std::size_t b = 0; axes[b] < axes[a]; ++b) {
      WeightedNode corner{arms[a].weight * arms[b].weight, arms[a].offsets};
      corner.offsets[axes[b]] = arms[b].offsets[axes[b]];
      rule[a].weight -= corner.weight;
      rule[b].weight -= corner.weight;
      rule.push_back(std::move(corner));
    }
  }
  long double rest = 1;
  for (const WeightedNode& node : rule) {
    rest -= node.weight;
  }
  rule.push_back({static_cast<double>(rest), std::vector<double>(kinds.size())});
  return rule;
}

Rule quasi_random_rule(const Kinds& kinds, std::size_t size) {
  boost::random::sobol sequence(kinds.size());
  const double weight = 1 / static_cast<double>(size);
  Rule rule(size, {weight, {}});
  for (std::size_t i = 0; i < size; ++i) {
    for (const Kind kind : kinds) {
      // Boost leaves out the first point, 0. Half a cell more makes each coordinate symmetric.
      const double corner = i == 0 ? 0 : std::ldexp(static_cast<double>(sequence()), -64);
      rule[i].offsets.push_back(quantile(kind, corner + weight / 2));
    }
  }
  return rule;
}

Rule product(const Rule& a, const Rule& b) {
  Rule rule;
  for (const WeightedNode& front : a) {
    for (const WeightedNode& back : b) {
      WeightedNode& node = rule.emplace_back(front);
      node.weight *= back.weight;
      node.offsets.insert(node.offsets.end(), back.offsets.begin(), back.offsets.end());
    }
  }
  return rule;
}

}  // namespace sgdcheck::minima
