#include <sgdcheck/engine/conjecture/ties.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include <sgdcheck/engine/numbers/derivatives.hpp>
#include <sgdcheck/engine/numbers/root.hpp>

namespace sgdcheck {
namespace {

/// Each costs a pass over the tape.
constexpr std::size_t most_ties = 64;

Real gap_of(const StepPair& pair, const Vector& values) {
  return values[pair.first] - (pair.second ? values[*pair.second] : 0);
}

/// For each step, whether a branch that it depends on may switch within the inputs' intervals.
std::vector<bool> may_jump(const Tape& tape, const Vector& values) {
  std::vector<bool> jumps;
  for (const auto& [op, at, constant] : tape.steps()) {
    const auto operands = std::span(at).first(arity(op));
    const bool is_branch = op == Op::if_less || op == Op::if_equal;
    jumps.push_back(std::ranges::any_of(operands, [&](std::size_t i) { return jumps[i]; }) ||
                    (is_branch && !is_decided(compare(values[at[0]], values[at[1]]))));
  }
  return jumps;
}

/// The derivatives of the gap by all inputs, without a bound if it may jump.
Vector slopes_of(const StepPair& pair, const Tape& tape, const Vector& values) {
  const std::vector<bool> jumps = may_jump(tape, values);
  if (jumps[pair.first] || (pair.second && jumps[*pair.second])) {
    return Vector(tape.input_count(), Real::floating(0, HUGE_VAL));  // NOLINT(*-braced-init-list)
  }
  const Vector slopes = gradient(tape, values, pair.first);
  return pair.second ? slopes - gradient(tape, values, *pair.second) : slopes;
}

/// Tied pairs, each with the input that is solved for it.
struct System {
  std::vector<StepPair> pairs;
  std::vector<std::size_t> unknowns;
};

/// Gaussian elimination keeps the ties that are certainly independent.
System independent_ties(const Tape& tape, const Vector& values, const std::vector<StepPair>& pairs,
                        std::vector<std::size_t> free) {
  System system;
  std::vector<Vector> rows;
  std::size_t tried = 0;
  for (const StepPair& pair : pairs) {
    if (free.empty() || compare(gap_of(pair, values), 0) != Order::tied || ++tried > most_ties) {
      continue;
    }
    Vector row = slopes_of(pair, tape, values);
    for (std::size_t k = 0; k < rows.size(); ++k) {
      row = row - row[system.unknowns[k]] / rows[k][system.unknowns[k]] * rows[k];
    }
    // The last, since a draw is pinned by the earlier ones.
    const auto pivot = std::find_if(free.rbegin(), free.rend(),
                                    [&](std::size_t i) { return is_apart(compare(row[i], 0)); });
    if (pivot != free.rend()) {
      system.pairs.push_back(pair);
      system.unknowns.push_back(*pivot);
      rows.push_back(std::move(row));
      free.erase(std::next(pivot).base());
    } else if (rows.empty()) {
      break;  // It needs more precision. Solving a later tie would move the case off this one.
    }
  }
  return system;
}

/// The inputs with a solution in place of the unknowns, if there is one where they are.
std::optional<Vector> solved(const Tape& tape, const Vector& inputs, const System& system) {
  const std::size_t size = system.unknowns.size();
  const auto with = [&](const Vector& x) {
    Vector all = inputs;
    for (std::size_t k = 0; k < size; ++k) {
      all[system.unknowns[k]] = x[k];
    }
    return all;
  };
  const auto unknowns_of = [&](const Vector& all) {
    Vector x(size);
    std::ranges::transform(system.unknowns, x.begin(), [&](std::size_t i) { return all[i]; });
    return x;
  };
  const auto gaps = [&](const Vector& x) {
    const Vector values = tape.values(with(x));
    Vector result(size);
    std::ranges::transform(system.pairs, result.begin(),
                           [&](const StepPair& pair) { return gap_of(pair, values); });
    return result;
  };
  const auto jacobian = [&](const Vector& x) {
    const Vector values = tape.values(with(x));
    Vector entries;
    for (const StepPair& pair : system.pairs) {
      // A derivative may exist where its function does not, as that of log does.
      const Real unless_undefined = 0 * gap_of(pair, values);
      for (const Real& slope : unknowns_of(slopes_of(pair, tape, values))) {
        entries.push_back(slope + unless_undefined);
      }
    }
    return Matrix(size, std::move(entries));
  };
  const Vector guess = unknowns_of(inputs);
  const std::optional<Vector> root = enclose_root({gaps, jacobian}, guess);
  const auto overlap = [](const Real& a, const Real& b) { return !is_apart(compare(a, b)); };
  return root && std::ranges::equal(*root, guess, overlap) ? std::optional(with(*root))
                                                           : std::nullopt;
}

/// Steps that are known to be equal become copies of one value: a constant's, or the earliest.
Vector values_given(const Tape& tape, const Vector& inputs, const std::vector<StepPair>& equal) {
  const std::size_t zero = tape.steps().size();
  const auto is_constant = [&](std::size_t i) {
    return i == zero || tape.steps()[i].op == Op::constant;
  };
  std::vector<std::size_t> leader(zero + 1);
  std::iota(leader.begin(), leader.end(), 0);
  for (const StepPair& pair : equal) {
    const std::size_t a = leader[pair.first];
    const std::size_t b = leader[pair.second.value_or(zero)];
    const bool a_leads = is_constant(a) || (!is_constant(b) && a < b);
    std::ranges::replace(leader, a_leads ? b : a, a_leads ? a : b);
  }
  Vector values;
  for (std::size_t i = 0; i < zero; ++i) {
    if (is_constant(leader[i])) {
      values.push_back(leader[i] == zero ? 0 : tape.steps()[leader[i]].constant);
    } else if (leader[i] != i) {
      values.push_back(Real(values[leader[i]]));
    } else {
      values.push_back(i < inputs.size() ? inputs[i] : tape.value_of(i, values));
    }
  }
  return values;
}

}  // namespace

std::optional<StepPair> compared_by(const Tape::Step& step) {
  switch (step.op) {
    case Op::abs:
    case Op::sqrt:
    case Op::log:
    case Op::power:
      return StepPair{step.operands[0]};
    case Op::divide:
      return StepPair{step.operands[1]};
    case Op::min:
    case Op::max:
    case Op::if_less:
    case Op::if_equal:
      return StepPair{step.operands[0], step.operands[1]};
    default:
      return std::nullopt;
  }
}

Vector values_with_ties_solved(const Tape& tape, const Vector& inputs,
                               const std::vector<StepPair>& pairs) {
  Vector values = tape.values(inputs);
  std::vector<std::size_t> free;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (!inputs[i].is_exact()) {
      free.push_back(i);
    }
  }
  const System system = independent_ties(tape, values, pairs, std::move(free));
  if (const auto point = system.pairs.empty() ? std::nullopt : solved(tape, inputs, system)) {
    return values_given(tape, *point, system.pairs);
  }
  return values;
}

}  // namespace sgdcheck
