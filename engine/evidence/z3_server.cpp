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
  static z3::context* const context = [] {
    z3::set_param("memory_max_size", megabytes);
    return new z3::context;  // NOLINT(*-owning-memory)
  }();
  return *context;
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
  unsigned order = 0;
  unsigned most_work = 0;
  std::size_t variables = 0;
  std::istringstream(request) >> order >> most_work >> variables;

  z3::context& context = shared_context();
  z3::params ordering(context);
  ordering.set("reorder", order == 1);
  ordering.set("shuffle_vars", order > 1);
  ordering.set("seed", order > 1 ? order : 0);
  z3::solver solver = z3::with(z3::tactic(context, "qfnra-nlsat"), ordering).mk_solver();
  solver.set("rlimit", most_work);
  solver.set("ctrl_c", false);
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
    text += "\n" + value_line(model.eval(context.real_const(fmt::format("x{}", i).c_str()), true));
  }
  return text;
}

}  // namespace

std::string z3_answer(const std::string& request) {
  try {
    return solve(request);
  } catch (const z3::exception& error) {
    return fmt::format("unknown 0\n{}", error.msg());
  } catch (const std::bad_alloc&) {
    return "unknown 0\nout of memory";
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
