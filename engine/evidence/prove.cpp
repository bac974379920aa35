#include <algorithm>
#include <map>

#include <sgdcheck/engine/evidence/search.hpp>
#include <sgdcheck/engine/evidence/symbolic_case.hpp>
#include <sgdcheck/engine/numbers/work.hpp>

namespace sgdcheck {
namespace {

using Kind = Statement::Kind;
using Sought = Query::Sought;

constexpr const char* contradictory = "nothing meets the hypotheses";

/// Looks for a point at which the claim is false or undefined.
class Prover {
 public:
  /// `is_satisfiable` is whether a case is known that meets the hypotheses.
  Prover(const Subject& subject, bool is_satisfiable)
      : subject_(subject), is_satisfiable_(is_satisfiable) {}

  /// Proved, refuted, or inconclusive.
  Result run() {
    for (bool has_more = true; has_more && !failure_; has_more = draw_.advance()) {
      if (budget_.is_spent()) {
        gave_up_ = "the solver ran out of budget";
        break;
      }
      try {
        prove_case();
      } catch (const Discarded&) {
        continue;
      } catch (const NotAlgebraic& refusal) {
        gave_up_ = refusal.what();
        break;
      }
    }
    if (failure_) {
      gave_up_.clear();
      return *failure_;
    }
    if (!gave_up_.empty()) {
      return {.note = gave_up_};
    }
    if (!is_satisfiable_) {
      return {.note = contradictory, .is_contradictory = true, .solver = z3_version()};
    }
    if (!std::ranges::all_of(premises_, [](const auto& premise) { return premise.second; })) {
      return {.note = std::string(contradictory) + " and a premise"};
    }
    return {.verdict = Verdict::proved, .solver = z3_version()};
  }

  bool has_answer() const { return gave_up_.empty(); }

 private:
  Answer ask(const Statement& hypotheses, const Statement& goal, Sought sought) {
    Answer answer = solver_.solve({draw_.variables, hypotheses, goal, sought});
    if (answer.status == Answer::Status::unknown && gave_up_.empty()) {
      gave_up_ = answer.reason;
    } else if (answer.status == Answer::Status::failed && !failure_) {
      failure_ = {.note = answer.reason};
    }
    return answer;
  }

  bool can_hold(const Statement& hypotheses, const Statement& goal) {
    return ask(hypotheses, goal, Sought::true_goal).status != Answer::Status::none;
  }

  void rule_out(const Statement& hypotheses, const Statement& goal, Sought sought) {
    if (!failure_) {
      if (const Answer answer = ask(hypotheses, goal, sought);
          answer.status == Answer::Status::found) {
        confirm(answer);
      }
    }
  }

  void prove_case() {
    const Statement goal = subject_.claim.check(draw_, subject_.context);
    const Statement hypotheses = all_of(draw_.hypotheses);
    const Statement algebraic = algebraic_part(hypotheses);
    if (relations_of(algebraic).size() == relations_of(hypotheses).size()) {
      rule_out({}, hypotheses, Sought::undefined_goal);
    }
    // One satisfiable case is enough, and spares a query for each of the others.
    is_satisfiable_ = is_satisfiable_ || can_hold({}, algebraic);
    if (is_satisfiable_) {
      prove(hypotheses, goal, "");
    }
  }

  // One query for each conjunct: the solver's cost grows steeply with the number of polynomials.
  void prove(const Statement& hypotheses, const Statement& goal, const std::string& path) {
    if (goal.kind == Kind::all) {
      for (std::size_t i = 0; i < goal.parts.size(); ++i) {
        prove(hypotheses, goal.parts[i], path + "." + std::to_string(i));
      }
    } else if (goal.kind == Kind::implication) {
      const Statement& premise = goal.parts[0];
      rule_out(hypotheses, premise, Sought::undefined_goal);
      premises_[path] = premises_[path] || can_hold(hypotheses, premise);
      prove(hypotheses && premise, goal.parts[1], path + ">");
    } else {
      rule_out(hypotheses, goal, Sought::undefined_goal);
      rule_out(hypotheses, goal, Sought::false_goal);
    }
  }

  /// Evaluates the claim afresh at the solver's point.
  void confirm(const Answer& answer) {
    Choices choices = draw_.integers;
    for (std::size_t i = 0; i < draw_.variables.size(); ++i) {
      choices[draw_.variables[i].term()->name].fixed = answer.point[i];
    }
    const Trial trial = run_trial(subject_, choices);
    if (trial.outcome != Outcome::violated && trial.outcome != Outcome::undefined) {
      failure_ = {.note = "our own evaluation does not confirm the solver's counterexample"};
      return;
    }
    failure_ = failure(subject_, trial, "solver");
  }

  const Subject& subject_;
  Budget budget_{subject_.claim.time_limit};
  Solver solver_;
  SymbolicCase draw_;
  bool is_satisfiable_;
  std::map<std::string, bool> premises_;
  std::optional<Result> failure_;
  std::string gave_up_;
};

Result decide(const Subject& subject) {
  Result searched = search(subject);
  if (searched.witness && !searched.is_tie) {
    return searched;
  }
  Prover prover(subject, searched.cases > 0);
  Result result = prover.run();
  if (!prover.has_answer() && subject.claim.leads) {
    const std::string reason = result.note + ", so search took over";
    result = search_hard(subject);
    result.evidence = Evidence::numeric;
    result.note = reason + (result.note.empty() ? "" : "; " + result.note);
    return result;
  }
  result.cases = searched.cases + (result.witness ? 1 : 0);
  if (result.verdict == Verdict::proved) {
    result.tightness = std::move(searched.tightness);
  }
  return result;
}

/// The verdict on one direction of a claim that is an equivalence.
Verdict direction(const Subject& subject, std::size_t from) {
  Claim one_way = subject.claim;
  one_way.check = [&](Case& draw, Context& use) {
    const Statement both = subject.claim.check(draw, use);
    if (both.kind != Kind::equivalence) {
      throw std::domain_error("no equivalence");
    }
    return !both.parts[from] || both.parts[1 - from];
  };
  Settings verdict_only = subject.settings;
  verdict_only.shrink = false;
  return decide({one_way, verdict_only, subject.context}).verdict;
}

}  // namespace

Result search_and_prove(const Subject& subject) {
  Result result = decide(subject);
  if (result.verdict == Verdict::refuted && subject.settings.shrink) {
    try {
      const std::string directions = "left to right is " + to_string(direction(subject, 0)) +
                                     ", and right to left is " + to_string(direction(subject, 1));
      result.note += (result.note.empty() ? "" : "; ") + directions;
    } catch (const std::domain_error&) {
      return result;
    }
  }
  return result;
}

}  // namespace sgdcheck
