#include <fmt/core.h>

#include <sgdcheck/engine/evidence/search.hpp>
#include <sgdcheck/engine/evidence/tally.hpp>

namespace sgdcheck {
namespace {

constexpr std::size_t looks = 4;
constexpr std::size_t growth = 4;
constexpr std::size_t shrinking_runs = 6;
/// Each case has a round of looks; a refutation is confirmed in one more, at most twice.
constexpr std::size_t confirmation_rounds = 2;

class Observer {
 public:
  explicit Observer(const Subject& subject)
      : subject_(subject), settings_(subject.case_settings()) {
    const double finer =
        subject.resolution() > 0 ? subject.claim.resolution / subject.resolution() : 1;
    settings_.samples =
        static_cast<std::size_t>(static_cast<double>(subject.claim.samples) * finer * finer);
    level_ = subject.settings.false_alarm / false_alarm_shares /
             static_cast<double>(looks * (subject.cases() + confirmation_rounds));
  }

  /// Every look has noise of its own.
  Trial look(const Choices& choices, Chooser* chooser, std::size_t samples) {
    CaseSettings settings = settings_;
    settings.samples = samples;
    settings.look = looks_taken_++;
    return run_trial(subject_, choices, chooser, settings, level_);
  }

  Trial round(const Choices& choices, Chooser* chooser) {
    Trial trial = look(choices, chooser, settings_.samples);
    std::size_t samples = settings_.samples;
    for (std::size_t i = 1; i < looks && trial.outcome == Outcome::uncertain; ++i) {
      samples *= growth;
      trial = look(Choices(trial.record.choices), chooser, samples);
    }
    trial.record.figures.push_back({"samples", static_cast<double>(samples)});
    return trial;
  }

  // Shrinking is many further looks, so only fresh noise can confirm what it finds.
  Trial confirmed(const Trial& trial) {
    const Trial shrunk =
        simplest(trial, subject_.settings.shrink ? shrinking_runs : 0,
                 [&](const Choices& choices) { return look(choices, nullptr, settings_.samples); });
    Trial again = round(shrunk.record.choices, nullptr);
    return again.refutes() ? again : round(trial.record.choices, nullptr);
  }

 private:
  const Subject& subject_;
  CaseSettings settings_;
  double level_;
  std::uint64_t looks_taken_ = 0;
};

}  // namespace

Result measure(const Subject& subject) {
  Observer observer(subject);
  Chooser chooser(subject.settings.seed, subject.claim.id);
  Tally tally;
  Result result;
  for (std::size_t attempt = 0; result.cases < subject.cases() && result.note.empty(); ++attempt) {
    Trial trial = observer.round({}, &chooser);
    if (trial.outcome == Outcome::discarded) {
      result.note = attempt < 100 * subject.cases() ? "" : "too few cases met the hypotheses";
      continue;
    }
    ++result.cases;
    if (trial.refutes()) {
      trial = observer.confirmed(trial);
      if (trial.refutes()) {
        result.verdict = Verdict::refuted;
        result.witness = witness_of(trial, "search");
      }
      result.note =
          trial.refutes() ? "confirmed on fresh noise" : "fresh noise did not confirm a violation";
    } else if (trial.outcome == Outcome::undefined) {
      result.witness = witness_of(trial, "search");
      result.note = "a side is undefined at this case";
    } else if (trial.outcome != Outcome::held) {
      result.note = fmt::format("{} looks gave too few samples to decide", looks);
    }
    tally.add(trial);
  }
  if (result.note.empty() && (result.cases == 0 || !tally.unseen().empty())) {
    result.note = result.cases == 0 ? "no case was run" : "no case met " + tally.unseen();
  }
  if (result.note.empty()) {
    result.verdict = Verdict::supported;
  }
  tally.report(subject, result);
  return result;
}

}  // namespace sgdcheck
