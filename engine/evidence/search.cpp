#include <sgdcheck/engine/evidence/search.hpp>

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include <sgdcheck/engine/evidence/tally.hpp>

namespace sgdcheck {
namespace {

constexpr std::size_t attempts_per_case = 20;
/// Enough to miss what one case in 200 shows with probability 1e-11.
constexpr std::size_t least_attempts = 5000;
constexpr std::size_t climbing_steps_per_case = 2;
constexpr std::size_t shrinking_runs_per_case = 30;

bool is_exact(const Statement& statement) {
  return std::ranges::all_of(relations_of(statement), [](const Statement* relation) {
    return relation->left.is_exact() && relation->right.is_exact();
  });
}

class Search {
 public:
  explicit Search(const Subject& subject)
      : subject_(subject), chooser_(subject.settings.seed, subject.claim.id) {}

  Result run() {
    sample();
    climb();
    for (const NamedValues& values : subject_.claim.known_cases) {
      if (!fault_) {
        found_by_ = "known case";
        take(run_known_case(subject_, values));
      }
    }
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
    } else if (trial.outcome != Outcome::discarded) {
      ++unresolved_;
    }
  }

  // A search for a counterexample ends with the first, so it can afford all its attempts.
  void sample() {
    const std::size_t wanted = subject_.cases();
    const bool is_hunt = subject_.claim.expected == Expectation::refuted;
    const std::size_t attempts = std::max(attempts_per_case * wanted, least_attempts);
    CaseSettings settings = subject_.case_settings();
    for (std::size_t attempt = 0; attempt < attempts && !fault_; ++attempt) {
      if (undefined_ && held_ + undefined_count_ >= wanted) {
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
  }

  // The main part gets every other step.
  void climb() {
    const std::size_t steps = climbing_steps_per_case * subject_.cases();
    for (std::size_t step = 0; step < steps && !fault_ && !tally_.closest().empty(); ++step) {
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
    if (sampled_ == 0 || sampled_ < subject_.cases()) {
      result.note =
          fmt::format("only {} of the {} cases needed met the hypotheses and were decided",
                      sampled_, subject_.cases());
    } else if (!tally_.unseen().empty()) {
      result.note = "no case met " + tally_.unseen();
    } else if (is_rounded_ && subject_.claim.evidence == Evidence::exact) {
      result.note = "an exact claim compared rounded numbers";
    } else if (10 * unresolved_ > held_) {
      result.note = fmt::format("rounding left {} cases undecided", unresolved_);
    } else {
      result.verdict = Verdict::supported;
    }
    if (unresolved_ > 0) {
      result.figures.push_back(
          {"cases that rounding left undecided", static_cast<double>(unresolved_)});
    }
    return result;
  }

  const Subject& subject_;
  Chooser chooser_;
  Tally tally_;
  std::size_t sampled_ = 0;
  std::size_t held_ = 0;
  std::size_t unresolved_ = 0;
  std::size_t undefined_count_ = 0;
  bool is_rounded_ = false;
  std::optional<Trial> undefined_;
  std::optional<Trial> fault_;
  std::string found_by_ = "search";
};

}  // namespace

Result search(const Subject& subject) { return Search(subject).run(); }

Result failure(const Subject& subject, const Trial& trial, const std::string& found_by) {
  const std::size_t budget =
      subject.settings.shrink ? shrinking_runs_per_case * subject.claim.cases : 0;
  const Trial shrunk =
      simplest(trial, budget, [&](const Choices& choices) { return run_trial(subject, choices); });
  Result result{.witness = witness_of(shrunk, found_by)};
  if (shrunk.outcome == Outcome::violated) {
    result.verdict = Verdict::refuted;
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
    throw std::logic_error("a known case fails the hypotheses");
  }
  for (const auto& [name, value] : values) {
    if (!trial.record.choices.contains(name)) {
      throw std::logic_error("a known case sets '" + name + "', which is not drawn");
    }
  }
  return trial;
}

}  // namespace sgdcheck
