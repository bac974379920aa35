#include <sgdcheck/optimizers/minima/noise_grid.hpp>

#include <algorithm>
#include <numbers>
#include <numeric>
#include <set>
#include <utility>

namespace sgdcheck::minima {
namespace {

using Kind = NoiseVariable::Kind;
using Indices = NoiseGroup::Indices;

constexpr std::size_t least_nodes_of_a_group = 64;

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

/// For each noise variable, the first of those that meet it in something other than a sum.
Indices leaders_of(const Tape& tape, std::size_t count) {
  Indices leaders(count);
  std::iota(leaders.begin(), leaders.end(), 0);
  std::vector<std::set<std::size_t>> used;
  for (const auto& [op, operands, constant] : tape.steps()) {
    std::set<std::size_t> own;
    if (used.size() < count) {
      own.insert(used.size());
    }
    for (const std::size_t operand : std::span(operands).first(arity(op))) {
      own.insert(used[operand].begin(), used[operand].end());
    }
    const auto is_fixed = [&, at = operands](int i) { return used[at.at(i)].empty(); };
    const bool is_linear = own.empty() || arity(op) == 0 || is_sum(op) || op == Op::negate ||
                           (op == Op::multiply && (is_fixed(0) || is_fixed(1))) ||
                           (op == Op::divide && is_fixed(1));
    for (const std::size_t variable : is_linear ? std::set<std::size_t>{} : own) {
      const auto [first, second] = std::minmax({leaders[variable], leaders[*own.begin()]});
      std::ranges::replace(leaders, second, first);
    }
    used.push_back(std::move(own));
  }
  return leaders;
}

}  // namespace

NoisePlan::NoisePlan(std::vector<NoiseVariable> noise, const Tape& tape, std::size_t factors,
                     bool has_branches)
    : noise_(std::move(noise)) {
  Indices all(noise_.size());
  std::iota(all.begin(), all.end(), 0);
  groups_.emplace_back(noise_, all, tape, factors, has_branches);
  if (groups_.front().is_exact() || factors > 1) {
    return;
  }
  groups_.clear();
  const Indices leaders = leaders_of(tape, noise_.size());
  for (const std::size_t leader : all) {
    Indices members;
    std::ranges::copy_if(all, std::back_inserter(members),
                         [&](std::size_t i) { return leaders[i] == leader; });
    if (NoiseGroup group(noise_, members, tape, factors, has_branches);
        !group.variables().empty()) {
      groups_.push_back(std::move(group));
    }
  }
}

// Each group varies while the others stay at an anchor, which is then counted too often.
std::vector<NoiseGrid> NoisePlan::grids(std::size_t budget, int count) const {
  std::vector<double> anchor;
  anchor.reserve(noise_.size());
  for (const NoiseVariable& variable : noise_) {
    anchor.push_back(value_at(variable, 0));
  }
  for (const NoiseGroup& group : groups_) {
    for (const std::size_t i : group.variables()) {
      anchor[i] = noise_[i].kind == Kind::rademacher ? 1 : anchor[i];
    }
  }
  const bool is_exact = std::ranges::all_of(groups_, &NoiseGroup::is_exact);
  const std::size_t share = std::max(budget / groups_.size(), least_nodes_of_a_group);
  std::vector<NoiseGrid> result;
  for (int level = 0; level < (is_exact ? 1 : count); ++level) {
    std::vector<std::vector<double>> nodes;
    std::vector<double> weights;
    double blur = 0;
    if (groups_.size() > 1) {
      nodes.push_back(anchor);
      weights.push_back(1 - static_cast<double>(groups_.size()));
    }
    for (const NoiseGroup& group : groups_) {
      const NoiseGroup::Estimate estimate = group.estimate(share, level);
      blur = std::max(blur, estimate.blur);
      for (const auto& [weight, offsets] : estimate.rule) {
        std::vector<double>& node = nodes.emplace_back(anchor);
        for (std::size_t k = 0; const std::size_t i : group.variables()) {
          node[i] = value_at(noise_[i], offsets[k++]);
        }
        weights.push_back(weight);
      }
    }
    result.push_back({samples_of(nodes, noise_.size()), std::move(weights), is_exact, blur});
  }
  return result;
}

Samples quasi_random_noise(const std::vector<NoiseVariable>& noise, std::size_t count) {
  Samples values(noise.size(), count);
  Kinds kinds(noise.size());
  std::ranges::transform(noise, kinds.begin(), &NoiseVariable::kind);
  const Rule rule = noise.empty() ? Rule{} : quasi_random_rule(kinds, count);
  for (std::size_t i = 0; i < rule.size(); ++i) {
    for (std::size_t j = 0; j < noise.size(); ++j) {
      values.coordinate(j)[i] = value_at(noise[j], rule[i].offsets[j]);
    }
  }
  return values;
}

}  // namespace sgdcheck::minima
