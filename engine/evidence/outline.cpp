#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <sgdcheck/engine/evidence/symbolic_case.hpp>
#include <sgdcheck/engine/evidence/trial.hpp>
#include <sgdcheck/engine/numbers/tape.hpp>

namespace sgdcheck {
namespace {

/// Describes each draw in terms of the earlier ones, in the smallest dimension.
class DescribingCase final : public SymbolicCase {
 public:
  Real real(const std::string& name, const Range& range) override {
    std::string text = range.low || range.high ? name : name + " real";
    if (range.low) {
      text = brief(*range.low) + (range.includes_low ? " <= " : " < ") + text;
    }
    if (range.high) {
      text += (range.includes_high ? " <= " : " < ") + brief(*range.high);
    }
    add(name, text);
    return Real::variable(name);
  }
  int integer(const std::string& name, int low, int high) override {
    add(name, fmt::format("{} in {}..{}", name, low, high));
    return low;
  }
  std::size_t pick(const std::string& name, const std::vector<std::string>& options) override {
    add(name, fmt::format("{} in {{{}}}", name, fmt::join(options, ", ")));
    return 0;
  }
  void given(const Statement& hypothesis) override {
    const std::vector<const Statement*> relations = relations_of(hypothesis);
    const bool is_brief = std::all_of(relations.begin(), relations.end(), [](const Statement* r) {
      return is_short(r->left) && is_short(r->right);
    });
    if (!hypothesis.name.empty()) {
      descriptions.push_back(hypothesis.name);
    } else {
      descriptions.push_back(is_brief ? to_string(hypothesis) : "a further condition on these");
    }
  }

  std::vector<std::string> descriptions;
  std::set<std::string> names;

 private:
  static bool is_short(const Real& term) { return Tape({}, {term}).steps().size() <= 24; }
  static std::string brief(const Real& end) { return is_short(end) ? to_string(end) : "(derived)"; }

  void add(const std::string& name, const std::string& description) {
    names.insert(name);
    descriptions.push_back(description);
  }
};

std::vector<std::string> hypotheses_of(const Claim& claim, const Trial& example) {
  DescribingCase draw;
  Context context;
  try {
    claim.check(draw, context);
  } catch (const std::exception&) {
    // The check has reached a step that needs numbers; of later draws we know the names.
    for (const Drawn& drawn : example.record.values) {
      if (!draw.names.contains(drawn.name)) {
        draw.descriptions.push_back(drawn.name + " drawn at random");
      }
    }
  }
  return draw.descriptions;
}

}  // namespace

Outline outline(const Claim& claim) {
  const Settings settings;
  Context context;
  const Subject subject{claim, settings, context};
  CaseSettings once = subject.case_settings();
  once.samples = least_asymptotic_samples;
  Chooser chooser(settings.seed, claim.id);
  Trial trial = run_trial(subject, {}, nullptr, once, settings.false_alarm);
  for (int attempt = 0; attempt < 1000 && trial.outcome == Outcome::discarded; ++attempt) {
    trial = run_trial(subject, {}, &chooser, once, settings.false_alarm);
  }

  Outline result{.hypotheses = hypotheses_of(claim, trial)};
  for (const auto& [name, is_met] : trial.record.required) {
    result.required_cases.push_back(name);
  }
  for (const Part& part : parts_of(trial.statement, trial.standard)) {
    if (!part.name.empty() &&
        std::count(result.parts.begin(), result.parts.end(), part.name) == 0) {
      result.parts.push_back(part.name);
    }
  }
  result.pieces.assign(context.used().begin(), context.used().end());
  return result;
}

}  // namespace sgdcheck
