#include <sgdcheck/engine/evidence/trial.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include <sgdcheck/engine/numbers/precision.hpp>

namespace sgdcheck {
namespace {

constexpr std::int64_t algebraic_work_per_case = 200'000'000;

/// How one run of a case computes: what its draws become, and what becomes of them.
struct Stage {
  Arithmetic arithmetic;
  Precision precision;
  /// Whether a violation in it counts.
  bool confirms = false;
};

std::vector<Stage> stages_of(const Subject& subject) {
  const Claim& claim = subject.claim;
  const bool is_exact = claim.evidence == Evidence::solver || claim.evidence == Evidence::exact;
  const auto stage = [&](Arithmetic arithmetic, int bits) {
    // A numeric claim may be a long recursion, so its rationals may not outgrow its intervals much.
    return Stage{arithmetic,
                 {.bits = bits,
                  .exact_bits = is_exact ? Precision{}.exact_bits : 2 * std::size_t(bits),
                  .encloses_doubles = subject.settings.encloses_doubles,
                  .algebraic_work = bits == most_bits ? algebraic_work_per_case : 0},
                 true};
  };
  std::vector<Stage> stages;
  if (is_exact) {
    stages.push_back(stage(Arithmetic::exact, 128));
  } else if (claim.high_precision) {
    stages.push_back({Arithmetic::precise});
  } else {
    stages = {{Arithmetic::floating}, stage(Arithmetic::precise, 128)};
  }
  stages.push_back(stage(Arithmetic::exact, 1024));
  stages.push_back(stage(Arithmetic::exact, most_bits));
  return stages;
}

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
           digits_of_identities(*part.statement, trial.standard) >= least_digits;
  });
}

void judge_trial(Trial& trial) {
  if (trial.record.supposes_equality) {
    const bool fails = judge_supposing_equality(trial.statement, trial.standard) == Truth::no;
    trial.outcome = fails ? Outcome::tied : Outcome::unresolved;
    return;
  }
  switch (judge(trial.statement, trial.standard)) {
    case Truth::yes:
      trial.outcome = Outcome::held;
      return;
    case Truth::no:
      trial.outcome = Outcome::violated;
      return;
    case Truth::undefined:
      trial.outcome = Outcome::undefined;
      return;
    case Truth::unresolved:
      trial.outcome = Outcome::unresolved;
      return;
    case Truth::open:
      break;
  }
  if (const int digits = digits_of_identities(trial.statement, trial.standard);
      digits >= least_digits) {
    trial.outcome = Outcome::held;
    trial.digits = digits;
  } else if (awaits_samples(trial)) {
    trial.outcome = Outcome::uncertain;
  } else {
    const bool fails = judge_supposing_equality(trial.statement, trial.standard) == Truth::no;
    trial.outcome = fails ? Outcome::tied : Outcome::unresolved;
  }
}

Trial run_once(const Subject& subject, const Choices& choices, Chooser* chooser,
               const CaseSettings& settings, double level, const Stage& stage) {
  const WithPrecision scope(stage.precision);
  Trial trial;
  DrawnCase draw(choices, chooser, stage.arithmetic, settings);
  try {
    trial.statement = subject.claim.check(draw, subject.context);
  } catch (const Discarded&) {
    trial.outcome = Outcome::discarded;
  } catch (const OutOfReach&) {
    trial.outcome = Outcome::out_of_reach;
  } catch (const Undecided& undecided) {
    const bool is_certain = undecided.truth == Truth::undefined && !draw.record().supposes_equality;
    trial.outcome = is_certain ? Outcome::undefined : Outcome::unresolved;
  }
  trial.record = std::move(draw.record());
  if (trial.outcome == Outcome::held) {
    if (relations_of(trial.statement).empty()) {
      throw std::logic_error("the check states nothing");
    }
    const auto intervals = std::max<std::size_t>(count_estimates(trial.statement), 1);
    trial.standard = {subject.resolution(), level / static_cast<double>(intervals)};
    judge_trial(trial);
  }
  return trial;
}

bool is_settled(const Trial& trial, const Claim& claim, const Stage& stage) {
  switch (trial.outcome) {
    case Outcome::held:
      return !trial.digits || *trial.digits >= claim.digits;
    case Outcome::violated:
      return stage.confirms || awaits_samples(trial);
    case Outcome::undefined:
      return stage.confirms;
    case Outcome::discarded:
    case Outcome::out_of_reach:
    case Outcome::uncertain:
      return true;
    case Outcome::tied:
    case Outcome::unresolved:
      break;
  }
  return false;
}

Trial run_stages(const Subject& subject, Choices choices, Chooser* chooser,
                 const CaseSettings& settings, double level, std::span<const Stage> stages) {
  Trial trial;
  for (const Stage& stage : stages) {
    choices.insert(trial.record.choices.begin(), trial.record.choices.end());
    trial = run_once(subject, choices, chooser, settings, level, stage);
    if (is_settled(trial, subject.claim, stage)) {
      break;
    }
  }
  return trial;
}

}  // namespace

double Subject::resolution() const {
  return settings.deep && claim.deep_resolution > 0 ? claim.deep_resolution : claim.resolution;
}

std::size_t Subject::cases() const {
  return settings.deep && claim.evidence != Evidence::statistical ? 20 * claim.cases : claim.cases;
}

Trial run_trial(const Subject& subject, const Choices& choices, Chooser* chooser,
                const CaseSettings& settings, double level) {
  return run_stages(subject, choices, chooser, settings, level, stages_of(subject));
}

Trial run_trial(const Subject& subject, const Choices& choices, Chooser* chooser) {
  return run_trial(subject, choices, chooser, subject.case_settings());
}

Trial run_unconfirmed(const Subject& subject, const Choices& choices) {
  const std::vector<Stage> stages = stages_of(subject);
  const CaseSettings settings = subject.case_settings();
  Trial first = run_once(subject, choices, nullptr, settings, 0, stages.front());
  return first.refutes() || is_settled(first, subject.claim, stages.front())
             ? first
             : run_stages(subject, choices, nullptr, settings, 0, std::span(stages).subspan(1));
}

Trial run_coarsely(const Subject& subject, const Choices& choices) {
  const std::vector<Stage> stages = stages_of(subject);
  return run_once(subject, choices, nullptr, subject.case_settings(), 0,
                  stages[stages[0].confirms ? 0 : 1]);
}

Trial sharpened(const Subject& subject, const Trial& trial) {
  if (subject.claim.evidence == Evidence::statistical || is_exact(trial.statement)) {
    return trial;
  }
  std::vector<Stage> stages = stages_of(subject);
  stages.erase(stages.begin(), stages.end() - 2);
  if (trial.outcome == Outcome::held) {
    // Long recursions may stay in doubles, as long as the case still holds.
    Stage quick = stages.front();
    quick.confirms = quick.precision.encloses_doubles = false;
    stages.insert(stages.begin(), quick);
  }
  Trial sharper =
      run_stages(subject, trial.record.choices, nullptr, subject.case_settings(), 0, stages);
  return sharper.outcome == trial.outcome || sharper.refutes() ? sharper : trial;
}

Witness witness_of(const Trial& trial, std::string found_by) {
  Witness witness{.values = bindings(trial.record.values), .found_by = std::move(found_by)};
  const Truth fault = trial.outcome == Outcome::undefined ? Truth::undefined : Truth::no;
  const auto truth_of = [&](const Statement& statement) {
    return (trial.outcome == Outcome::tied ? judge_supposing_equality : judge)(statement,
                                                                               trial.standard);
  };
  for (const Part& part : parts_of(trial.statement, trial.standard)) {
    if (!part.reached || truth_of(*part.statement) != fault) {
      continue;
    }
    witness.part = part.name;
    for (const Statement* relation : relations_of(*part.statement)) {
      witness.sides.push_back(
          {to_string(relation->left), symbol(relation->kind), to_string(relation->right),
           to_string(relation->right - relation->left), truth_of(*relation) == Truth::yes});
    }
    break;
  }
  return witness;
}

std::size_t length_of(const std::vector<Drawn>& values) {
  // Digits first; among equally long values, the smaller.
  std::size_t length = 0;
  for (const Drawn& drawn : values) {
    const Real value = recognise_fraction(drawn.value).value_or(drawn.value);
    // An interval shows few of its digits.
    length += value.arithmetic() == Arithmetic::precise ? 16 * most_bits : 0;
    for (const char digit : to_string(value)) {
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
    if (candidate.outcome != trial.outcome || length_of(candidate.record.values) >= length) {
      return false;
    }
    trial = std::move(candidate);
    length = length_of(trial.record.values);
    return true;
  });
  return trial;
}

}  // namespace sgdcheck
