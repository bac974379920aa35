#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

#include <sgdcheck/engine/claims/statement.hpp>
#include <sgdcheck/engine/evidence/worker.hpp>
#include <sgdcheck/engine/evidence/z3_server.hpp>

// Questions of real algebra, put to Z3 in a child process.
namespace sgdcheck {

/// Something is outside real algebra, and so beyond the solver.
struct NotAlgebraic : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Asks for a point that meets the hypotheses and at which the goal is as sought.
struct Query {
  enum class Sought : std::uint8_t { true_goal, false_goal, undefined_goal };

  Vector variables;
  Statement hypotheses;
  Statement goal;
  Sought sought;
};

struct Answer {
  enum class Status : std::uint8_t {
    found,    ///< By one run. The point is not yet checked.
    none,     ///< By two runs that order the variables differently, and against none.
    unknown,  ///< The query is outside real algebra, or a limit was reached.
    failed,   ///< The child crashed, was killed or answered nonsense.
  };

  Status status;
  Vector point;        ///< For each variable a rational, an algebraic number or an interval.
  std::string reason;  ///< Why it is unknown, or what failed.
};

/// Its queries share one child and one budget of work.
class Solver {
 public:
  using Server = std::function<std::string(const std::string& request)>;
  explicit Solver(Server server = z3_answer) : server_(std::move(server)) {}

  Answer solve(const Query& query);

 private:
  Answer vote(const std::string& script, std::size_t variables);
  Answer run(const std::string& script, std::size_t variables, VariableOrder order,
             std::uint64_t work);

  Server server_;
  std::optional<Worker> worker_;
  std::uint64_t work_ = 0;
  /// The answer to every later query, once one has failed or was hopeless.
  std::optional<Answer> last_word_;
};

/// A conjunction without the conjuncts that have a transcendental function or a variable exponent.
Statement algebraic_part(const Statement& conjunction);

}  // namespace sgdcheck
