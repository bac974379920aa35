#include <sgdcheck/engine/evidence/drawn_case.hpp>

#include <algorithm>
#include <limits>
#include <stdexcept>

#include <fmt/format.h>

#include <sgdcheck/engine/evidence/judge.hpp>

namespace sgdcheck {
namespace {

using Place = Choice::Place;

/// The distance that one unit of size stands for beside x.
Real unit_at(const Real& x) { return is_apart(compare(x, 0)) ? abs(x) : Real(1); }

Real inside(const Range& range, const Choice& choice) {
  const Real& size = choice.size;
  if (range.low && range.high) {
    return *range.low + (*range.high - *range.low) * (size / (1 + size));
  }
  if (range.low) {
    return *range.low + unit_at(*range.low) * size;
  }
  if (range.high) {
    return *range.high - unit_at(*range.high) * size;
  }
  return choice.negative ? -size : size;
}

/// A value, and what must hold for it to be in its range.
struct Candidate {
  Real value;
  Statement is_in_range;
};

/// An included end needs no comparison with itself, which rounding would leave open.
std::vector<Candidate> landmarks_of(const Range& range) {
  std::vector<Candidate> points;
  const auto add = [&](const Real& point, const Range& rest) {
    points.push_back({point, rest.contains(point)});
  };
  for (const Real& landmark : range.landmarks) {
    add(landmark, range);
  }
  if (range.includes_low) {
    add(*range.low, {.high = range.high, .includes_high = range.includes_high});
  }
  if (range.includes_high) {
    add(*range.high, {.low = range.low, .includes_low = range.includes_low});
  }
  if (!range.low && !range.high) {
    add(0, range);
  }
  return points;
}

Candidate candidate_of(const Range& range, const Choice& choice) {
  const auto plain = [&](const Real& value) { return Candidate{value, range.contains(value)}; };
  if (choice.fixed) {
    return plain(*choice.fixed);
  }
  const std::vector<Candidate> landmarks =
      choice.place == Place::inside ? std::vector<Candidate>{} : landmarks_of(range);
  if (landmarks.empty()) {
    return plain(inside(range, choice));
  }
  Candidate point = landmarks[choice.index % landmarks.size()];
  if (choice.place == Place::beside_landmark) {
    point = plain(point.value + unit_at(point.value) * min(choice.size, 1 / choice.size) /
                                    (choice.negative ? -100 : 100));
  }
  return judge(point.is_in_range) == Truth::yes ? point : plain(inside(range, choice));
}

std::string value_text(const Real& value) {
  if (value.arithmetic() == Arithmetic::floating) {
    return to_string(recognise_fraction(value).value_or(value));
  }
  const std::string root = as_root(value);
  return root.empty() ? to_string(value) : root;
}

}  // namespace

const Choice& DrawnCase::choose(const std::string& name, bool bounded, Choice simplest) {
  Choice choice = std::move(simplest);
  if (const auto known = given_.find(name); known != given_.end()) {
    choice = known->second;
  } else if (settings_.named != nullptr && settings_.named->contains(name)) {
    choice.fixed = Real::parse(settings_.named->at(name));
  } else if (chooser_ != nullptr) {
    choice = chooser_->fresh(bounded);
  }
  const auto [entry, is_new] = record_.choices.emplace(name, std::move(choice));
  if (!is_new) {
    throw std::logic_error("'" + name + "' is drawn twice");
  }
  return entry->second;
}

Real DrawnCase::real(const std::string& name, const Range& range) {
  const Choice& choice = choose(name, range.low && range.high);
  auto [value, is_in_range] = candidate_of(range, choice);
  if (range.is_whole) {
    const Vector floor = convergents(value, 1);
    if (floor.empty()) {
      throw Discarded{};
    }
    value = floor.front();
    is_in_range = range.contains(value);
  }
  record_.values.push_back({name, value});
  if (!range.is_hint && !holds(is_in_range)) {
    throw Discarded{};
  }
  return number(value);
}

int DrawnCase::choose_integer(const std::string& name, int low, int high) {
  const Choice& choice = choose(name, true, {.fixed = std::max(low, std::min(high, 0))});
  if (high < low) {
    throw Discarded{};
  }
  if (!choice.fixed) {
    const auto count = static_cast<std::uint32_t>(std::int64_t{high} - low + 1);
    return low + static_cast<int>(choice.index % count);
  }
  const double value = choice.fixed->to_double();
  if (value < low || value > high || !choice.fixed->is(static_cast<int>(value))) {
    throw Discarded{};
  }
  return static_cast<int>(value);
}

int DrawnCase::integer(const std::string& name, int low, int high) {
  const int value = choose_integer(name, low, high);
  record_.values.push_back({name, value});
  return value;
}

std::size_t DrawnCase::pick(const std::string& name, const std::vector<std::string>& options) {
  std::size_t index = 0;
  if (settings_.named != nullptr && settings_.named->contains(name)) {
    index = std::find(options.begin(), options.end(), settings_.named->at(name)) - options.begin();
    record_.choices[name].fixed = index;
  } else {
    index = choose_integer(name, 0, static_cast<int>(options.size()) - 1);
  }
  record_.values.push_back({name, index, options.at(index)});
  return index;
}

void DrawnCase::given(const Statement& hypothesis) {
  const Truth truth = judge(hypothesis);
  record_.has_undefined_hypothesis = truth == Truth::undefined;
  if (truth == Truth::open && judge_supposing_equality(hypothesis) == Truth::yes) {
    record_.supposes_equality = true;
  } else if (!holds(hypothesis)) {
    throw Discarded{};
  }
}

void DrawnCase::must_see(const std::string& name, const Statement& condition) {
  if (name == settings_.sought && !holds(condition)) {
    throw Discarded{};
  }
  const bool is_met = judge(condition) == Truth::yes;
  record_.required[name] |= is_met;
}

void DrawnCase::report(const std::string& name, double value) {
  record_.figures.push_back({name, value});
}

std::uint64_t DrawnCase::noise_seed() {
  if (!noise_seed_) {
    noise_seed_ = choose_integer("noise seed", 0, std::numeric_limits<int>::max());
    record_.values.push_back({"noise seed", *noise_seed_});
  }
  return Chooser(*noise_seed_, fmt::format("{}/{}", settings_.look, seeds_taken_++)).bits();
}

std::vector<Binding> bindings(const std::vector<Drawn>& values) {
  std::vector<Binding> result;
  result.reserve(values.size());
  for (const auto& [name, value, option] : values) {
    result.push_back({name, option.empty() ? value_text(value) : option});
  }
  return result;
}

}  // namespace sgdcheck
