#include <sgdcheck/engine/evidence/search.hpp>
#include <sgdcheck/engine/evidence/solver.hpp>
#include <sgdcheck/engine/evidence/symbolic_case.hpp>

namespace sgdcheck {
namespace {

using Kind = Statement::Kind;
using Sought = Query::Sought;

/// A query that must find no point, or, for `true_goal`, must find one.
struct Obligation {
  Query query;
  std::string if_none;
};

// One query for each conjunct: the solver's cost grows steeply with the number of polynomials.
void add_obligations(const Vector& variables, const Statement& hypotheses, const Statement& goal,
                     std::vector<Obligation>& obligations) {
  if (goal.kind == Kind::all) {
    for (const Statement& part : goal.parts) {
      add_obligations(variables, hypotheses, part, obligations);
    }
    return;
  }
  const Statement& first = goal.kind == Kind::implication ? goal.parts[0] : goal;
  obligations.push_back({{variables, hypotheses, first, Sought::undefined_goal}});
  if (goal.kind == Kind::implication) {
    obligations.push_back({{variables, hypotheses, first, Sought::true_goal},
                           "nothing meets the hypotheses and a premise"});
    add_obligations(variables, hypotheses && first, goal.parts[1], obligations);
  } else {
    obligations.push_back({{variables, hypotheses, goal, Sought::false_goal}});
  }
}

/// Evaluates the solver's point ourselves. An irrational one can be confirmed only up to a tie.
Result confirm(const Subject& subject, const Vector& variables, const Answer& answer) {
  Choices choices;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    choices[variables[i].term()->name].fixed = answer.point[i].number;
  }
  const Trial trial = run_trial(subject, choices);
  if (trial.outcome != Outcome::violated && trial.outcome != Outcome::undefined) {
    return {.note = "our own evaluation does not confirm the solver's counterexample"};
  }
  Result result = failure(subject, trial, "solver");
  for (Binding& binding : result.witness.value().values) {
    for (const Answer::Value& value : answer.point) {
      if (!value.root.empty() && binding.value == to_string(value.number)) {
        binding.value = value.root;
      }
    }
  }
  return result;
}

}  // namespace

Result search_and_prove(const Subject& subject) {
  Result result = search(subject);
  if (result.witness) {
    return result;
  }
  SymbolicCase draw;
  const Statement goal = subject.claim.check(draw, subject.context);
  const Statement hypotheses = all_of(draw.hypotheses);
  std::vector<Obligation> obligations{
      {{draw.variables, {}, hypotheses, Sought::undefined_goal}},
      {{draw.variables, {}, hypotheses, Sought::true_goal}, "nothing meets the hypotheses"}};
  add_obligations(draw.variables, hypotheses, goal, obligations);

  result.verdict = Verdict::proved;
  result.note.clear();
  for (const auto& [query, if_none] : obligations) {
    const Answer answer = solve(query);
    if (answer.status == Answer::Status::unknown) {
      result.verdict = Verdict::inconclusive;
      result.note = answer.reason;
    } else if (answer.status == Answer::Status::none && !if_none.empty()) {
      return {.cases = result.cases, .note = if_none};
    } else if (answer.status == Answer::Status::found && if_none.empty()) {
      Result refutation = confirm(subject, draw.variables, answer);
      refutation.cases = result.cases + 1;
      return refutation;
    }
  }
  return result;
}

}  // namespace sgdcheck
