#include <sgdcheck/engine/evidence/z3_server.hpp>

#include <sstream>

#include <fmt/format.h>
#include <z3++.h>

namespace sgdcheck {
namespace {

constexpr int megabytes = 2048;
constexpr unsigned interval_digits = 8;

z3::context& shared_context() {
  // Never destroyed, as the child leaves by _exit. Making one takes longer than most queries.
  static z3::scoped_context* const context = [] {
    z3::set_param("memory_max_size", megabytes);
    Z3_context made = Z3_mk_context_rc(z3::config());
    if (made == nullptr) {
      throw std::bad_alloc();
    }
    return new z3::scoped_context(made);  // NOLINT(*-owning-memory)
  }();
  return (*context)();
}

z3::expr variable(std::size_t index) {
  return shared_context().real_const(fmt::format("x{}", index).c_str());
}

std::string numeral(const z3::expr& value) { return Z3_get_numeral_string(value.ctx(), value); }

std::string value_line(const z3::expr& value) {
  if (!value.is_algebraic()) {
    return numeral(value);
  }
  std::string line = numeral(value.algebraic_lower(interval_digits)) + " " +
                     numeral(value.algebraic_upper(interval_digits));
  for (const z3::expr& coefficient :
       z3::expr_vector(value.ctx(), Z3_algebraic_get_poly(value.ctx(), value))) {
    line += " " + numeral(coefficient);
  }
  return line;
}

/// Of all queries so far.
double total_work(const z3::solver& solver) {
  const z3::stats statistics = solver.statistics();
  for (unsigned i = 0; i < statistics.size(); ++i) {
    if (statistics.key(i) == "rlimit count") {
      return statistics.is_uint(i) ? statistics.uint_value(i) : statistics.double_value(i);
    }
  }
  return 0;
}

std::string solve(const std::string& request) {
  int order_number = 0;
  unsigned most_work = 0;
  std::size_t variables = 0;
  std::istringstream(request) >> order_number >> most_work >> variables;
  const auto order = static_cast<VariableOrder>(order_number);

  z3::context& context = shared_context();
  z3::params ordering(context);
  ordering.set("reorder", order == VariableOrder::heuristic);
  z3::solver solver = z3::with(z3::tactic(context, "qfnra-nlsat"), ordering).mk_solver();
  solver.set("rlimit", most_work);
  solver.set("ctrl_c", false);
  // Z3 takes no order but that of appearance. These are true, yet outlive its simplifier.
  if (order == VariableOrder::declared || order == VariableOrder::reversed) {
    for (std::size_t i = 0; i < variables; ++i) {
      const z3::expr x = variable(order == VariableOrder::declared ? i : variables - 1 - i);
      solver.add(x <= 1 || x >= 0);
    }
  }
  solver.add(context.parse_string(request.c_str() + request.find('\n')));

  const double before = total_work(solver);
  const z3::check_result status = solver.check();
  const double work = total_work(solver) - before;
  if (status == z3::unsat) {
    return fmt::format("unsat {:.0f}", work);
  }
  if (status == z3::unknown) {
    return fmt::format("unknown {:.0f}\n{}", work, solver.reason_unknown());
  }
  std::string text = fmt::format("sat {:.0f}", work);
  const z3::model model = solver.get_model();
  for (std::size_t i = 0; i < variables; ++i) {
    text += "\n" + value_line(model.eval(variable(i), true));
  }
  return text;
}

}  // namespace

std::string z3_answer(const std::string& request) {
  try {
    return solve(request);
  } catch (const z3::exception& error) {
    return fmt::format("error 0\n{}", error.msg());
  } catch (const std::bad_alloc&) {
    return "error 0\nout of memory";
  }
}

std::string z3_version() {
  unsigned major = 0;
  unsigned minor = 0;
  unsigned build = 0;
  unsigned revision = 0;
  Z3_get_version(&major, &minor, &build, &revision);
  return fmt::format("Z3 {}.{}.{}", major, minor, build);
}

}  // namespace sgdcheck
