#include <sgdcheck/engine/evidence/solver.hpp>

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include <sgdcheck/engine/evidence/isolated.hpp>
#include <sgdcheck/engine/evidence/z3_encoding.hpp>
#include <sgdcheck/engine/numbers/tape.hpp>

namespace sgdcheck {
namespace {

// The resource limit gives the same answer on every machine, but does not bound time.
constexpr unsigned resource_limit = 20'000'000;
constexpr unsigned timeout_milliseconds = 60'000;
constexpr int megabytes = 2048;
constexpr const char* out_of_time = "the clock ended a solver query";

// An answer travels as text, since it may come from a child process: `none`, `unknown` and a
// reason, or `found` and a line for each variable. That line is a fraction, or for an irrational
// number a close fraction, a short interval and the coefficients of its polynomial.

std::string numeral(const z3::expr& value) { return Z3_get_numeral_string(value.ctx(), value); }

std::string value_line(const z3::expr& value) {
  if (!value.is_algebraic()) {
    return numeral(value);
  }
  const std::string interval =
      numeral(value.algebraic_lower(8)) + " " + numeral(value.algebraic_upper(8));
  std::string line = numeral(value.algebraic_lower(400)) + " " + interval;
  for (const z3::expr& coefficient :
       z3::expr_vector(value.ctx(), Z3_algebraic_get_poly(value.ctx(), value))) {
    line += " " + numeral(coefficient);
  }
  return line;
}

Answer::Value read_value(const std::string& line) {
  std::istringstream words(line);
  std::string close;
  std::string low;
  std::string high;
  if (!(words >> close >> low >> high)) {
    return {Real::parse(close)};
  }
  Vector coefficients;
  for (std::string word; words >> word;) {
    coefficients.push_back(Real::parse(word));
  }
  const Real x = Real::variable("x");
  Real polynomial;
  for (std::size_t degree = coefficients.size(); degree-- > 0;) {
    const Real& coefficient = coefficients[degree];
    const Real monomial = degree == 0 ? abs(coefficient) : abs(coefficient) * pow(x, degree);
    if (!coefficient.is(0)) {
      polynomial = holds(coefficient > 0) ? polynomial + monomial : polynomial - monomial;
    }
  }
  return {Real::parse(close).in(Arithmetic::precise),
          fmt::format("root of {} in [{}, {}]", to_string(polynomial), low, high)};
}

std::string ask(const Query& query) {
  z3::context context;
  Encoding encoding(context, query.variables);
  const Encoded hypotheses = encoding.encode(query.hypotheses);
  const Encoded goal = encoding.encode(query.goal);
  if (query.sought == Query::Sought::undefined_goal && goal.defined.is_true()) {
    return "none";
  }

  z3::solver solver = z3::tactic(context, "qfnra-nlsat").mk_solver();
  solver.set("rlimit", resource_limit);

  if (query.seconds == 0) {
    solver.set("timeout", timeout_milliseconds);
  } else {
    z3::set_param("memory_max_size", megabytes);  // Global, so only in a child.
  }
  solver.add(z3::mk_and(encoding.definitions()) && hypotheses.defined && hypotheses.value);
  if (query.sought == Query::Sought::undefined_goal) {
    solver.add(!goal.defined);
  } else {
    solver.add(goal.defined &&
               (query.sought == Query::Sought::true_goal ? goal.value : !goal.value));
  }

  const z3::check_result status = solver.check();
  if (status == z3::unsat) {
    return "none";
  }
  if (status == z3::unknown) {
    return fmt::format("unknown\n{}", solver.reason_unknown() == "timeout"
                                          ? out_of_time
                                          : "the solver ran out of budget");
  }
  std::string text = "found";
  for (const z3::expr& unknown : encoding.unknowns()) {
    text += "\n" + value_line(solver.get_model().eval(unknown, true));
  }
  return text;
}

}  // namespace

Statement algebraic_part(const Statement& conjunction) {
  if (conjunction.kind == Statement::Kind::all) {
    Statement result;
    std::ranges::transform(conjunction.parts, std::back_inserter(result.parts), algebraic_part);
    return result;
  }
  const Tape tape({}, {select(conjunction, 1, 0)});
  const bool is_algebraic = std::ranges::none_of(tape.steps(), [&](const Tape::Step& step) {
    return (step.op > Op::sqrt && step.op < Op::add) ||
           (step.op == Op::power && (tape.steps()[step.operands[1]].op != Op::constant ||
                                     !tape.steps()[step.operands[1]].constant.is_exact()));
  });
  return is_algebraic ? conjunction : Statement{};
}

Answer solve(const Query& query) {
  const auto answer_text = [&] {
    try {
      return ask(query);
    } catch (const NotAlgebraic& refusal) {
      return fmt::format("unknown\n{}", refusal.what());
    }
  };
  const Isolated run =
      query.seconds == 0 ? Isolated{answer_text()} : run_isolated(query.seconds, answer_text);
  std::istringstream lines(run.text.value_or(fmt::format("unknown\n{}", out_of_time)));
  std::string line;
  std::getline(lines, line);
  Answer answer{.status = Answer::Status::unknown, .child_seconds = run.seconds};
  if (line != "unknown") {
    answer.status = line == "found" ? Answer::Status::found : Answer::Status::none;
  }
  if (answer.status == Answer::Status::unknown) {
    std::getline(lines, answer.reason);
  }
  while (std::getline(lines, line)) {
    answer.point.push_back(read_value(line));
  }
  return answer;
}

}  // namespace sgdcheck
