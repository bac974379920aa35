#include <sgdcheck/engine/evidence/solver.hpp>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include <fmt/core.h>

#include <sgdcheck/engine/evidence/smt_script.hpp>
#include <sgdcheck/engine/numbers/representation.hpp>
#include <sgdcheck/engine/numbers/tape.hpp>

namespace sgdcheck {
namespace {

using Status = Answer::Status;

// In Z3's own count of work, which is the same on every machine. One order of the variables may
// take far longer than another, so each gets a little before any gets much.
constexpr std::array<std::uint64_t, 3> work_of_a_run{50'000, 400'000, 3'000'000};
constexpr std::uint64_t work_of_all_runs = 20'000'000;
constexpr const char* out_of_time = "the clock ended a solver query";
constexpr const char* out_of_budget = "the solver ran out of budget";
/// Z3 does not count all that it does. A run within its work takes a small part of this.
constexpr double processor_seconds_of_a_run = 5;

std::optional<Rational> read_fraction(const std::string& word) {
  Rational value;
  if (mpq_set_str(value.backend().data(), word.c_str(), 10) != 0 || denominator(value) == 0) {
    return std::nullopt;
  }
  mpq_canonicalize(value.backend().data());
  return value;
}

std::optional<Real> read_value(const std::string& line) {
  std::istringstream words(line);
  std::vector<Rational> numbers;
  for (std::string word; words >> word;) {
    const std::optional<Rational> number = read_fraction(word);
    if (!number) {
      return std::nullopt;
    }
    numbers.push_back(*number);
  }
  if (numbers.size() < 2) {
    return numbers.empty() ? std::nullopt : std::optional(Representation::make(numbers[0]));
  }
  Algebraic::Definition definition{.low = numbers[0], .high = numbers[1]};
  for (const Rational& coefficient : std::span(numbers).subspan(2)) {
    definition.coefficients.push_back(numerator(coefficient));
  }
  if (const std::optional<Algebraic> root = Algebraic::root(definition)) {
    return Representation::make(*root);
  }
  std::optional<Ball> ball = definition.bisected();
  return ball ? std::optional(Representation::make(std::move(*ball))) : std::nullopt;
}

/// Adds the work that it states to `work`. Empty unless it has the form of z3_server.hpp.
std::optional<Answer> read_answer(const std::string& text, std::size_t variables,
                                  std::uint64_t& work) {
  std::istringstream lines(text);
  std::string status;
  std::uint64_t spent = 0;
  if (!(lines >> status >> spent)) {
    return std::nullopt;
  }
  work += spent;
  if (status == "unknown" || status == "error") {
    std::string reason;
    std::getline(lines >> std::ws, reason);
    if (reason.find("memory") != std::string::npos) {
      return Answer{.status = Status::unknown, .reason = "the solver ran out of memory"};
    }
    return status == "unknown"
               ? Answer{.status = Status::unknown, .reason = out_of_budget}
               : Answer{.status = Status::failed, .reason = "the solver failed: " + reason};
  }
  Answer answer{.status = status == "unsat" ? Status::none : Status::found};
  for (std::string line; std::getline(lines >> std::ws, line);) {
    const std::optional<Real> value = read_value(line);
    if (!value) {
      return std::nullopt;
    }
    answer.point.push_back(*value);
  }
  const bool is_whole = status == "unsat" ? answer.point.empty()
                                          : status == "sat" && answer.point.size() == variables;
  return is_whole ? std::optional(answer) : std::nullopt;
}

}  // namespace

Answer Solver::run(const std::string& script, std::size_t variables, VariableOrder order,
                   std::uint64_t work) {
  if (!worker_) {
    worker_.emplace(server_, processor_seconds_of_a_run);
  }
  const Worker::Reply reply =
      worker_->ask(fmt::format("{} {} {}\n{}", static_cast<int>(order), work, variables, script));
  switch (reply.status) {
    case Worker::Reply::Status::answered:
      if (const std::optional<Answer> answer = read_answer(reply.text, variables, work_)) {
        return *answer;
      }
      return {.status = Status::failed, .reason = "the solver's answer made no sense"};
    case Worker::Reply::Status::out_of_time:
      worker_.reset();
      return {.status = Status::unknown, .reason = out_of_time};
    case Worker::Reply::Status::lost:
      break;
  }
  return {.status = Status::failed, .reason = "the solver's process " + reply.text};
}

Answer Solver::solve(const Query& query) {
  std::optional<std::string> script;
  try {
    script = smt_script(query);
  } catch (const NotAlgebraic& refusal) {
    return {.status = Status::unknown, .reason = refusal.what()};
  }
  if (!script) {
    return {.status = Status::none};
  }
  return last_word_ ? *last_word_ : vote(*script, query.variables.size());
}

// Z3 4.8.12 can say `unsat` wrongly (its issue 6098), even in two orders of the variables. So every
// order has its say, and an order and its reverse are among them.
Answer Solver::vote(const std::string& script, std::size_t variables) {
  using enum VariableOrder;
  std::vector<VariableOrder> undecided{heuristic, as_they_appear};
  if (variables > 1) {
    undecided.insert(undecided.begin() + 1, {declared, reversed});
  }
  Answer unknown{.status = Status::unknown, .reason = out_of_budget};
  int unsat = 0;
  for (const std::uint64_t work : work_of_a_run) {
    for (const VariableOrder order : std::exchange(undecided, {})) {
      if (unsat >= 2 && work != work_of_a_run.front()) {
        break;
      }
      if (work_ >= work_of_all_runs) {
        return unknown;
      }
      Answer answer = run(script, variables, order, work);
      if (answer.status == Status::found) {
        return answer;
      }
      if (answer.status == Status::failed || (answer.reason == out_of_time && unsat == 0)) {
        return last_word_.emplace(answer);
      }
      if (answer.status == Status::none) {
        ++unsat;
      } else if (answer.reason == out_of_budget) {
        undecided.push_back(order);
      } else {
        work_ += work_of_all_runs / 4;
        unknown = std::move(answer);
      }
    }
  }
  return unsat >= 2 ? Answer{.status = Status::none} : unknown;
}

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

}  // namespace sgdcheck
