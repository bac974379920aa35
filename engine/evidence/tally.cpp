#include <sgdcheck/engine/evidence/tally.hpp>

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace sgdcheck {
namespace {

using Kind = Statement::Kind;

template <class Item>
Item* find_named(std::vector<Item>& items, std::string Item::*field, const std::string& name) {
  const auto found = std::find_if(items.begin(), items.end(),
                                  [&](const Item& item) { return item.*field == name; });
  return found == items.end() ? nullptr : &*found;
}

std::string first_false(const std::map<std::string, bool>& flags) {
  const auto found =
      std::find_if(flags.begin(), flags.end(), [](const auto& entry) { return !entry.second; });
  return found == flags.end() ? "" : found->first;
}

std::optional<double> score_of(const Statement& relation) {
  if (relation.kind > Kind::less_equal || estimate_of(relation)) {
    return std::nullopt;
  }
  if (compare(relation.left, 0) == Order::greater) {
    return (relation.left / relation.right).to_double();
  }
  return std::min((relation.left - relation.right).to_double(), 0.0);
}

std::optional<double> score_of(const Trial& trial, const std::string& name) {
  std::optional<double> best;
  for (const Part& part : parts_of(trial.statement, trial.standard)) {
    if (part.reached && part.name == name) {
      best = std::max(best, score_of(*part.statement));
    }
  }
  return best;
}

}  // namespace

void Tally::add(const Trial& trial) {
  if (trial.digits) {
    digits_ = std::min(*trial.digits, digits_.value_or(*trial.digits));
  }
  if (keeps_extent_) {
    add_values(trial.record.values);
  }
  for (const auto& [name, is_met] : trial.record.required) {
    required_[name] |= is_met;
  }
  for (const Figure& figure : trial.record.figures) {
    if (Figure* known = find_named(figures_, &Figure::name, figure.name)) {
      known->value = std::max(known->value, figure.value);
    } else {
      figures_.push_back(figure);
    }
  }
  for (const Part& part : parts_of(trial.statement, trial.standard)) {
    reached_[part.name.empty() ? "the premise" : "the premise of '" + part.name + "'"] |=
        part.reached;
    if (!part.reached) {
      continue;
    }
    if (part.statement->kind == Kind::near || estimate_of(*part.statement)) {
      add_measurement(part.name, *part.statement, trial.standard);
    } else if (const std::optional<double> score = score_of(*part.statement)) {
      Closest* known = find_named(closest_, &Closest::part, part.name);
      if (known == nullptr) {
        closest_.push_back({part.name, *score, trial});
      } else if (*score > known->score) {
        *known = {part.name, *score, trial};
      }
    }
  }
}

void Tally::add_values(const std::vector<Drawn>& values) {
  for (const Drawn& drawn : values) {
    if (Extent* known = find_named(extents_, &Extent::name, drawn.name)) {
      known->least = min(known->least, drawn.value);
      known->greatest = max(known->greatest, drawn.value);
    } else {
      extents_.push_back({drawn.name, drawn.value, drawn.value});
    }
  }
}

std::string Tally::extent() const {
  std::string text;
  constexpr std::size_t most_listed = 6;
  const std::size_t listed = std::min(extents_.size(), most_listed);
  for (const auto& [name, least, greatest] : std::span(extents_).first(listed)) {
    text += fmt::format("{}{} from {} to {}", text.empty() ? "" : ", ", name,
                        rounded_text(least, 6), rounded_text(greatest, 6));
  }
  return listed < extents_.size() ? text + " and so on" : text;
}

void Tally::add_measurement(const std::string& part, const Statement& relation,
                            const Standard& standard) {
  Measurement measurement{part, relation.left.to_double(), relation.right.to_double()};
  double deviation = measurement.value - measurement.target;
  if (relation.kind == Kind::near) {
    deviation = std::abs(deviation) / relation.scale.to_double();
  }
  if (relation.right_estimate) {
    std::swap(measurement.value, measurement.target);
  }
  if (const std::optional<Estimate>& estimate = estimate_of(relation)) {
    measurement.interval = confidence_interval(*estimate, standard.level);
    measurement.interval_is_exact = estimate->trials.has_value();
  }
  Measurement* known = find_named(measurements_, &Measurement::part, part);
  if (known == nullptr) {
    measurements_.push_back(measurement);
    deviations_.push_back(deviation);
  } else if (double& worst = deviations_[known - measurements_.data()]; deviation > worst) {
    *known = measurement;
    worst = deviation;
  }
}

std::string Tally::unmet() const { return first_false(required_); }

std::string Tally::unseen() const {
  return unmet().empty() ? first_false(reached_) : "the required case '" + unmet() + "'";
}

void Tally::report(const Subject& subject, Result& result) const {
  for (const Closest& closest : closest_) {
    const Trial trial = sharpened(subject, closest.trial);
    const double score = score_of(trial, closest.part).value_or(closest.score);
    result.tightness.push_back(
        {closest.part, std::abs(score), score > 0, bindings(trial.record.values)});
  }
  result.digits = digits_;
  result.measurements = measurements_;
  result.figures = figures_;
}

}  // namespace sgdcheck
