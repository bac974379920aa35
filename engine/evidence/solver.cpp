#include <sgdcheck/engine/evidence/solver.hpp>

#include <fmt/core.h>

#include <sgdcheck/engine/evidence/z3_encoding.hpp>

namespace sgdcheck {
namespace {

// The resource limit gives the same answer on every machine, but does not bound time.
constexpr unsigned resource_limit = 20'000'000;
constexpr unsigned timeout_milliseconds = 60'000;

Real rational(const z3::expr& numeral) {
  return Real::parse(Z3_get_numeral_string(numeral.ctx(), numeral));
}

Answer::Value algebraic(const z3::expr& root) {
  z3::context& context = root.ctx();
  const z3::expr_vector coefficients(context, Z3_algebraic_get_poly(context, root));
  const Real x = Real::variable("x");
  Real polynomial;
  for (int degree = static_cast<int>(coefficients.size()); degree-- > 0;) {
    const Real coefficient = rational(coefficients[degree]);
    const Real monomial = degree == 0 ? abs(coefficient) : abs(coefficient) * pow(x, degree);
    if (!coefficient.is(0)) {
      polynomial = holds(coefficient > 0) ? polynomial + monomial : polynomial - monomial;
    }
  }
  const std::string text = fmt::format("root of {} in [{}, {}]", to_string(polynomial),
                                       to_string(rational(root.algebraic_lower(8))),
                                       to_string(rational(root.algebraic_upper(8))));
  return {rational(root.algebraic_lower(400)).in(Arithmetic::precise), text};
}

Answer ask(const Query& query) {
  z3::context context;
  Encoding encoding(context, query.variables);
  const Encoded hypotheses = encoding.encode(query.hypotheses);
  const Encoded goal = encoding.encode(query.goal);
  if (query.sought == Query::Sought::undefined_goal && goal.defined.is_true()) {
    return {Answer::Status::none};
  }

  z3::solver solver = z3::tactic(context, "qfnra-nlsat").mk_solver();
  solver.set("rlimit", resource_limit);
  solver.set("timeout", timeout_milliseconds);
  solver.add(z3::mk_and(encoding.definitions()) && hypotheses.defined && hypotheses.value);
  if (query.sought == Query::Sought::undefined_goal) {
    solver.add(!goal.defined);
  } else {
    solver.add(goal.defined &&
               (query.sought == Query::Sought::true_goal ? goal.value : !goal.value));
  }

  const z3::check_result status = solver.check();
  if (status == z3::unsat) {
    return {Answer::Status::none};
  }
  if (status == z3::unknown) {
    const bool by_clock = solver.reason_unknown() == "timeout";
    return {.status = Answer::Status::unknown,
            .reason = by_clock ? "the clock ended a solver query" : "the solver ran out of budget"};
  }
  Answer answer{Answer::Status::found};
  for (const z3::expr& unknown : encoding.unknowns()) {
    const z3::expr value = solver.get_model().eval(unknown, true);
    answer.point.push_back(value.is_algebraic() ? algebraic(value)
                                                : Answer::Value{rational(value)});
  }
  return answer;
}

}  // namespace

Answer solve(const Query& query) {
  try {
    return ask(query);
  } catch (const NotAlgebraic& refusal) {
    return {.status = Answer::Status::unknown, .reason = refusal.what()};
  }
}

}  // namespace sgdcheck
