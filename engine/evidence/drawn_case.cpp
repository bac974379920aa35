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
Real unit_at(const Real& x) {
  const Order order = compare(x, 0);
  return order == Order::less || order == Order::greater ? abs(x) : Real(1);
}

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

Vector landmarks_of(const Range& range) {
  Vector points = range.landmarks;
  if (range.includes_low) {
    points.push_back(*range.low);
  }
  if (range.includes_high) {
    points.push_back(*range.high);
  }
  if (!range.low && !range.high) {
    points.emplace_back(0);
  }
  return points;
}

Real value_of(const Range& range, const Choice& choice) {
  const Vector landmarks = landmarks_of(range);
  if (choice.place == Place::inside || landmarks.empty()) {
    return inside(range, choice);
  }
  Real point = landmarks[choice.index % landmarks.size()];
  if (choice.place == Place::beside_landmark) {
    point += unit_at(point) * min(choice.size, 1 / choice.size) / (choice.negative ? -100 : 100);
  }
  return judge(range.contains(point)).truth == Truth::yes ? point : inside(range, choice);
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
  Real value = choice.fixed ? *choice.fixed : value_of(range, choice);
  if (range.is_whole) {
    const Vector floor = convergents(value, 1);
    if (floor.empty()) {
      throw Discarded{};
    }
    value = floor.front();
  }
  value = number(value);
  record_.values.push_back({name, value});
  if (!range.is_hint && !holds(range.contains(value))) {
    throw Discarded{};
  }
  return value;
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
  const Judgement judgement = judge(hypothesis);
  record_.has_undefined_hypothesis = judgement.truth == Truth::undefined;
  if (!holds(hypothesis)) {
    throw Discarded{};
  }
  record_.firm = record_.firm && judgement.firm;
}

void DrawnCase::must_see(const std::string& name, const Statement& condition) {
  const bool is_met = judge(condition).truth == Truth::yes;
  if (!is_met && name == settings_.sought) {
    throw Discarded{};
  }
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
    result.push_back(
        {name, option.empty() ? to_string(recognise_fraction(value).value_or(value)) : option});
  }
  return result;
}

}  // namespace sgdcheck
