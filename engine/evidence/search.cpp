#include <sgdcheck/engine/evidence/search.hpp>

#include <algorithm>

#include <stdexcept>

#include <fmt/format.h>

#include <sgdcheck/engine/evidence/tally.hpp>
#include <sgdcheck/engine/numbers/work.hpp>

namespace sgdcheck {
namespace {

constexpr std::size_t attempts_per_case = 20;
/// Enough to miss what one case in 200 shows with probability 1e-11.
constexpr std::size_t least_attempts = 5000;
constexpr std::size_t climbing_steps_per_case = 2;
constexpr std::size_t shrinking_runs_per_case = 30;
constexpr std::size_t rounds_of_leads = 150;
constexpr std::size_t effort_of_hard_search = 5;

void keep_simpler(std::optional<Trial>& kept, const Trial& trial) {
  if (!kept || length_of(trial.record.values) < length_of(kept->record.values)) {
    kept = trial;
  }
}

std::string case_text(const Trial& trial) {
  std::string text;
  for (const Binding& binding : bindings(trial.record.values)) {
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", binding.name, binding.value);
  }
  return text;
}

Trial shrunk_within_budget(const Subject& subject, const Trial& trial,
                           const std::function<Trial(const Choices&)>& rerun) {
  const Budget budget(subject.claim.time_limit / 2);
  return simplest(trial, shrinking_runs_per_case * subject.claim.cases,
                  [&](const Choices& choices) {
                    return budget.is_spent() ? Trial{Outcome::discarded} : rerun(choices);
                  });
}

Trial shrunk_and_confirmed(const Subject& subject, const Trial& trial) {
  const Trial candidate = shrunk_within_budget(
      subject, trial, [&](const Choices& choices) { return run_unconfirmed(subject, choices); });
  const Trial confirmed = run_trial(subject, candidate.record.choices);
  return sharpened(subject, confirmed.outcome == trial.outcome ? confirmed : trial);
}

class Search {
 public:
  Search(const Subject& subject, bool is_hard)
      : subject_(subject),
        chooser_(subject.settings.seed, subject.claim.id),
        is_hard_(is_hard),
        tally_(is_hard) {}

  Result run() {
    sample();
    if (is_hard_) {
      follow_leads();
    }
    climb();
    for (const NamedValues& values : subject_.claim.known_cases) {
      if (!fault_) {
        found_by_ = "known case";
        take(run_known_case(subject_, values));
      }
    }
    look_at_tie();
    // A counterexample says more than a point where a side is undefined.
    if (!fault_ && undefined_) {
      fault_ = undefined_;
      found_by_ = "search";
    }
    Result result = fault_ ? failure(subject_, *fault_, found_by_) : conclude();
    result.cases = held_ + (fault_ ? 1 : 0);
    return result;
  }

 private:
  void take(const Trial& trial) {
    if (trial.refutes()) {
      fault_ = trial;
    } else if (trial.outcome == Outcome::undefined) {
      undefined_ = undefined_.value_or(trial);
      ++undefined_count_;
    } else if (trial.outcome == Outcome::held) {
      is_rounded_ = is_rounded_ || !is_exact(trial.statement);
      tally_.add(trial);
      ++held_;
    } else if (trial.outcome == Outcome::out_of_reach) {
      keep_simpler(out_of_reach_, trial);
    } else if (trial.outcome != Outcome::discarded) {
      ++unresolved_;
    }
    if (trial.outcome == Outcome::tied) {
      keep_simpler(tied_, trial);
    }
  }

  // A margin that fades, as in 1 + exp(−x) > 1, ends in ties too. But the simplest case at which
  // few digits miss it is one at which many see it, while sides that meet stay tied.
  void look_at_tie() {
    if (tied_ && !fault_) {
      const Trial simplest_tie = shrunk_within_budget(
          subject_, *tied_,
          [&](const Choices& choices) { return run_coarsely(subject_, choices); });
      tied_.reset();
      take(run_trial(subject_, simplest_tie.record.choices));
    }
  }

  // A search for a counterexample ends with the first, so it can afford all its attempts.
  void sample() {
    const std::size_t wanted = effort();
    const bool is_hunt =
        subject_.claim.expected == Expectation::refuted && subject_.claim.time_limit == 0;
    const std::size_t attempts = std::max(attempts_per_case * wanted, least_attempts);
    CaseSettings settings = subject_.case_settings();
    for (std::size_t attempt = 0; attempt < attempts && goes_on(0.3); ++attempt) {
      if ((undefined_ && held_ + undefined_count_ >= wanted) || unresolved_ > wanted + held_) {
        break;
      }
      if (!is_hunt && held_ >= wanted) {
        if (tally_.unseen().empty()) {
          break;
        }
        settings.sought = tally_.unmet();
      }
      take(run_trial(subject_, {}, &chooser_, settings));
    }
    sampled_ = held_;
    // Later stages seek the cases that are hardest to decide, so they do not count here.
    is_mostly_undecided_ = unresolved_ > held_;
  }

  // From the closest case, from where the last round led, or from a fresh draw, in turn.
  void follow_leads() {
    std::optional<Trial> last;
    for (std::size_t round = 0; round < rounds_of_leads && goes_on(0.8); ++round) {
      if (round % 4 >= 2 && !tally_.closest().empty()) {
        last = tally_.closest()[round / 4 % tally_.closest().size()].trial;
      } else if (round % 4 == 0 || !last) {
        last = run_trial(subject_, {}, &chooser_);
      }
      const std::vector<Drawn> base = last->record.values;
      Vector values(base.size());
      std::ranges::transform(base, values.begin(), &Drawn::value);
      for (const Vector& lead : subject_.claim.leads(values, round, chooser_.bits())) {
        Choices choices;
        for (std::size_t i = 0; i < base.size(); ++i) {
          choices[base[i].name].fixed = lead[i];
        }
        if (goes_on(0.8)) {
          Trial trial = run_trial(subject_, choices, &chooser_);
          take(trial);
          if (trial.outcome == Outcome::held ||
              (last->outcome != Outcome::held && chooser_.bits() % 2 == 0)) {
            last = std::move(trial);
          }
        }
      }
    }
    sampled_ = held_;
  }

  std::size_t effort() const { return (is_hard_ ? effort_of_hard_search : 1) * subject_.cases(); }

  /// Whether to go on with a stage that may run until this share of the budget is spent.
  bool goes_on(double share) {
    const bool is_spent = budget_.is_spent(is_hard_ ? share : share / 4);
    was_cut_short_ = was_cut_short_ || is_spent;
    return !fault_ && !is_spent;
  }

  // The main part gets every other step.
  void climb() {
    const std::size_t steps = climbing_steps_per_case * effort();
    for (std::size_t step = 0; step < steps && goes_on(1) && !tally_.closest().empty(); ++step) {
      const std::size_t part = step % 2 == 0 ? 0 : (step / 2 + 1) % tally_.closest().size();
      take(run_trial(subject_, chooser_.nearby(tally_.closest()[part].trial.record.choices),
                     &chooser_));
    }
    for (std::size_t part = 0; part < tally_.closest().size() && !fault_; ++part) {
      if (Trial trial = sharpened(subject_, tally_.closest()[part].trial); trial.refutes()) {
        fault_ = std::move(trial);
      }
    }
  }

  Result conclude() const {
    Result result;
    tally_.report(subject_, result);
    // Leads go to the edges of the hypotheses and to extreme scales, so fewer of them are needed.
    const std::size_t needed = is_hard_ ? subject_.cases() / 10 : subject_.cases();
    if (tied_) {
      result.witness = witness_of(*tied_, "search");
      result.is_tie = true;
      result.note =
          "the claim is false at this case unless two sides differ that intervals cannot tell "
          "apart; if they are equal, it is strict where it should not be, or lacks a hypothesis";
    } else if (out_of_reach_) {
      result.note =
          fmt::format("at {}, a sum or a recursion is too long to write out; narrow the range",
                      case_text(*out_of_reach_));
    } else if (is_mostly_undecided_) {
      result.note = "most cases were undecided: their sides are tied, or out of range";
    } else if (sampled_ == 0 || sampled_ < needed) {
      result.note = fmt::format(
          "only {} of the {} cases needed met the hypotheses and were decided", sampled_, needed);
    } else if (!tally_.unseen().empty()) {
      result.note = "no case met " + tally_.unseen();
    } else if (is_rounded_ && subject_.claim.evidence == Evidence::exact) {
      result.note =
          "an exact claim compared rounded numbers; with irrational values, use Evidence::numeric";
    } else {
      result.verdict = Verdict::supported;
      result.note = support(result.digits);
    }
    if (result.verdict != Verdict::supported) {
      result.digits.reset();
    }
    if (unresolved_ > 0) {
      result.figures.push_back(
          {"cases that rounding left undecided", static_cast<double>(unresolved_)});
    }
    return result;
  }

  std::string support(const std::optional<int>& digits) const {
    std::vector<std::string> notes;
    if (is_hard_) {
      const std::string extent = tally_.extent();
      notes.push_back(
          fmt::format("it found no counterexample{}{}", extent.empty() ? "" : " with ", extent));
    }
    if (was_cut_short_) {
      notes.emplace_back("its budget ended the search");
    }
    if (digits) {
      notes.push_back(fmt::format("sides said to be equal agree to at least {} digits", *digits));
    }
    return fmt::format("{}", fmt::join(notes, "; "));
  }

  const Subject& subject_;
  Chooser chooser_;
  bool is_hard_;
  Budget budget_{subject_.claim.time_limit};
  bool was_cut_short_ = false;
  Tally tally_;
  std::size_t sampled_ = 0;
  std::size_t held_ = 0;
  std::size_t unresolved_ = 0;
  std::size_t undefined_count_ = 0;
  bool is_rounded_ = false;
  bool is_mostly_undecided_ = false;
  std::optional<Trial> undefined_;
  std::optional<Trial> tied_;
  std::optional<Trial> out_of_reach_;
  std::optional<Trial> fault_;
  std::string found_by_ = "search";
};

}  // namespace

Result search(const Subject& subject) { return Search(subject, false).run(); }
Result search_hard(const Subject& subject) { return Search(subject, true).run(); }

Result failure(const Subject& subject, const Trial& trial, const std::string& found_by) {
  const Trial shrunk = subject.settings.shrink ? shrunk_and_confirmed(subject, trial) : trial;
  Result result{.witness = witness_of(shrunk, found_by)};
  if (subject.claim.evidence == Evidence::solver && found_by != "solver" && shrunk.refutes() &&
      !is_exact(shrunk.statement)) {
    result.evidence = Evidence::numeric;
  }
  if (shrunk.outcome == Outcome::violated) {
    result.verdict = Verdict::refuted;
  } else if (shrunk.record.has_undefined_hypothesis) {
    result.note =
        "a hypothesis is undefined at this case; put one before it that excludes the case";
  } else {
    result.note = "a side is undefined at this case";
  }
  return result;
}

Trial run_known_case(const Subject& subject, const NamedValues& values) {
  CaseSettings settings = subject.case_settings();
  settings.named = &values;
  Trial trial = run_trial(subject, {}, nullptr, settings);
  if (trial.outcome == Outcome::discarded) {
    throw std::logic_error("a known case fails the hypotheses, at " + case_text(trial));
  }
  for (const auto& [name, value] : values) {
    if (!trial.record.choices.contains(name)) {
      throw std::logic_error("a known case sets '" + name + "', which is not drawn");
    }
  }
  return trial;
}

}  // namespace sgdcheck
