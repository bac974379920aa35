// `check` among signals and on a busy machine.
#include <gmock/gmock.h>

#include <sgdcheck/cli/terminal/text.hpp>

#include "cli/check_support.hpp"
#include "source_tree.hpp"

namespace sgdcheck::cli {
namespace {

using nlohmann::json;
using testing::HasSubstr;

/// Starts a check that keeps the solver busy, as $program, and waits for its child, $solver.
Outcome during_a_proof(const std::string& script) {
  const ScratchFolder folder;
  folder.write("claims.toml",
               "[[claim]]\nname = 'a'\nreals = 'x'\nintegers = 'n'\n"
               "given = '0 <= x <= 1 and 100 <= n <= 250'\n"
               "holds = '(1 - x)^n >= 1 - n*x'\nexpect = 'holds'\n");
  return run_script(folder, R"(
    env --default-signal=INT sgdcheck check claims.toml --json - & program=$!
    until solver=$(grep -ls "^PPid:.$program\$" /proc/[0-9]*/status | cut -d / -f 3); [ "$solver" ]
    do kill -0 $program; done
  )" + script);
}

TEST(Check, ReportsASolverThatIsKilled) {
  const Outcome outcome = during_a_proof("kill -KILL $solver; wait $program");
  EXPECT_EQ(outcome.status, 1);
  const json claim = json::parse(outcome.out).at("claims").at(0);
  EXPECT_EQ(claim.at("verdict"), "inconclusive");
  EXPECT_EQ(claim.at("note"), "the solver's process was ended by SIGKILL");
}

// The solver is stopped first, so that it cannot end by noticing that its parent has.
TEST(Check, TakesItsSolverAlongWhenInterrupted) {
  const Outcome outcome = during_a_proof(R"(
    until grep -q '^SigCgt:.*4000000$' /proc/$solver/status; do :; done
    kill -STOP $solver
    kill -INT $program
    wait $program || echo "status $?"
    timeout 60 sh -c "while grep -qs '^State:.[^Z]' /proc/$solver/status; do :; done" ||
      { kill -KILL $solver; exit 1; })");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, "status 130\n");
}

TEST(Check, HearsTheSolverWhereSigchldIsIgnored) {
  const ScratchFolder folder;
  folder.write("claims.toml", claim_on_x("x > 0", "x^2 != 2"));
  const Outcome outcome = run_script(folder, "env --ignore-signal=CHLD sgdcheck check claims.toml");
  EXPECT_THAT(outcome.out, HasSubstr("root of x^2 - 2"));
}

TEST(Check, GivesTheSameReportOnABusyMachine) {
  const auto report = [](const std::string& before) {
    const std::string examples = shell_command({source_path("examples/claims")});
    json claims =
        json::parse(
            run_script(ScratchFolder(), before + "sgdcheck check --json - " + examples + "/*").out)
            .at("claims");
    for (json& claim : claims) {
      claim.erase("seconds");
    }
    return claims;
  };
  EXPECT_EQ(report("for i in 1 2 3 4; do while kill -0 $$; do :; done >/dev/null 2>&1 & done; "),
            report(""));
}

}  // namespace
}  // namespace sgdcheck::cli
