#include <sgdcheck/engine/evidence/trial.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace sgdcheck {
namespace {

std::size_t count_estimates(const Statement& statement) {
  const std::vector<const Statement*> relations = relations_of(statement);
  return std::count_if(relations.begin(), relations.end(), [](const Statement* relation) {
    return estimate_of(*relation).has_value();
  });
}

/// Whether what is still open is open for want of samples, and not of digits.
bool awaits_samples(const Trial& trial) {
  const std::vector<Part> parts = parts_of(trial.statement, trial.standard);
  return std::all_of(parts.begin(), parts.end(), [&](const Part& part) {
    return !part.reached || count_estimates(*part.statement) > 0 ||
           judge(*part.statement, trial.standard).truth == Truth::yes;
  });
}

Outcome outcome_of(Truth truth) {
  switch (truth) {
    case Truth::yes:
      return Outcome::held;
    case Truth::no:
      return Outcome::violated;
    case Truth::undefined:
      return Outcome::undefined;
    default:
      return Outcome::unresolved;
  }
}

Trial run_once(const Subject& subject, const Choices& choices, Chooser* chooser,
               const CaseSettings& settings, double level) {
  Trial trial;
  DrawnCase draw(choices, chooser, settings);
  try {
    trial.statement = subject.claim.check(draw, subject.context);
    if (relations_of(trial.statement).empty()) {
      throw std::logic_error("the check states nothing");
    }
    const auto intervals = std::max<std::size_t>(count_estimates(trial.statement), 1);
    trial.standard = {subject.resolution(), level / static_cast<double>(intervals)};
    const Judgement judgement = judge(trial.statement, trial.standard);
    trial.outcome = outcome_of(judgement.truth);
    trial.firm = judgement.firm && draw.record().firm;
    if (trial.outcome == Outcome::unresolved && awaits_samples(trial)) {
      trial.outcome = Outcome::uncertain;
    }

  } catch (const Discarded&) {
    trial.outcome = Outcome::discarded;
  } catch (const OutOfReach&) {
    trial.outcome = Outcome::out_of_reach;
  } catch (const Undecided& undecided) {
    trial.outcome = outcome_of(undecided.truth);
  }
  trial.record = std::move(draw.record());
  return trial;
}

std::string side_text(const Real& side) {
  return to_string(
      side.arithmetic() == Arithmetic::precise ? recognise_fraction(side).value_or(side) : side);
}

}  // namespace

double Subject::resolution() const {
  return settings.deep && claim.deep_resolution > 0 ? claim.deep_resolution : claim.resolution;
}

std::size_t Subject::cases() const {
  return settings.deep && claim.evidence != Evidence::statistical ? 20 * claim.cases : claim.cases;
}

CaseSettings Subject::case_settings() const {
  if (claim.evidence <= Evidence::exact) {
    return {Arithmetic::exact, settings.deep};
  }
  return {claim.high_precision ? Arithmetic::precise : Arithmetic::floating, settings.deep};
}

Trial run_trial(const Subject& subject, const Choices& choices, Chooser* chooser,
                const CaseSettings& settings, double level) {
  Trial trial = run_once(subject, choices, chooser, settings, level);
  const bool is_settled = trial.outcome == Outcome::held || trial.outcome == Outcome::discarded ||
                          trial.outcome == Outcome::uncertain ||
                          (trial.outcome == Outcome::violated && awaits_samples(trial));
  if (is_settled || settings.arithmetic != Arithmetic::floating) {
    return trial;
  }
  CaseSettings precise = settings;
  precise.arithmetic = Arithmetic::precise;
  Choices same = std::move(trial.record.choices);
  same.insert(choices.begin(), choices.end());
  return run_once(subject, same, chooser, precise, level);
}

Trial run_trial(const Subject& subject, const Choices& choices, Chooser* chooser) {
  return run_trial(subject, choices, chooser, subject.case_settings());
}

Trial sharpened(const Subject& subject, const Trial& trial) {
  if (subject.claim.evidence != Evidence::numeric || subject.claim.high_precision) {
    return trial;
  }
  return run_trial(subject, trial.record.choices, nullptr,
                   {Arithmetic::precise, subject.settings.deep});
}

Witness witness_of(const Trial& trial, std::string found_by) {
  Witness witness{.values = bindings(trial.record.values), .found_by = std::move(found_by)};
  const Truth fault = trial.outcome == Outcome::violated ? Truth::no : Truth::undefined;
  for (const Part& part : parts_of(trial.statement, trial.standard)) {
    const Judgement judgement =
        part.reached ? judge(*part.statement, trial.standard) : Judgement{Truth::yes};
    if (judgement.truth != fault || (trial.refutes() && !judgement.firm)) {
      continue;
    }
    witness.part = part.name;
    for (const Statement* relation : relations_of(*part.statement)) {
      witness.sides.push_back({side_text(relation->left), symbol(relation->kind),
                               side_text(relation->right),
                               side_text(relation->right - relation->left),
                               judge(*relation, trial.standard).truth == Truth::yes});
    }
    break;
  }
  return witness;
}

std::size_t length_of(const std::vector<Drawn>& values) {
  // Digits first; among equally long values, the smaller.
  std::size_t length = 0;
  for (const Drawn& drawn : values) {
    const std::string text = to_string(recognise_fraction(drawn.value).value_or(drawn.value));
    for (const char digit : text) {
      length += 16 + (digit >= '0' && digit <= '9' ? digit - '0' : 0);
    }
  }
  return length;
}

Trial simplest(Trial trial, std::size_t budget, const std::function<Trial(const Choices&)>& rerun) {
  const auto value_of = [&](const std::string& name) {
    const std::vector<Drawn>& values = trial.record.values;
    const auto drawn = std::find_if(values.begin(), values.end(),
                                    [&](const Drawn& other) { return other.name == name; });
    return drawn == values.end() ? Real(0) : drawn->value;
  };
  std::size_t length = length_of(trial.record.values);
  shrink(trial.record.choices, value_of, [&](const Choices& choices) {
    if (budget == 0) {
      return false;
    }
    --budget;
    Trial candidate = rerun(choices);
    const bool is_same = candidate.outcome == trial.outcome && (candidate.firm || !trial.firm);
    if (!is_same || length_of(candidate.record.values) >= length) {
      return false;
    }
    trial = std::move(candidate);
    length = length_of(trial.record.values);
    return true;
  });
  return trial;
}

}  // namespace sgdcheck
