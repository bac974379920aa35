#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "cli/run_program.hpp"

namespace sgdcheck::cli {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(Mutate, NamesTheClaimThatKillsEachMutant) {
  const Outcome outcome = run_program({"mutate", "clt/update-rules", "--json", "-"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  const json mutants = json::parse(outcome.out).at("mutants");
  EXPECT_GE(mutants.size(), 25);
  for (const json& mutant : mutants) {
    EXPECT_EQ(mutant.at("killed_by"), json::array({"clt/update-rules"})) << mutant;
  }
}

TEST(Mutate, ASurvivorWithoutAReasonFailsTheRun) {
  // A change of units cannot see a factor in front of a formula.
  const Outcome outcome = run_program({"mutate", "pl/rescaling"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("pl.m: 10% more\n  SURVIVED"));
}

TEST(Mutate, DeepRunsEveryClaimAndListsThoseThatNothingBreaks) {
  const Outcome outcome = run_program(
      {"mutate", "pl/step-bound", "pl/definition-1.2/quartic", "--deep", "--json", "-"});
  const json report = json::parse(outcome.out);
  EXPECT_EQ(report.at("never_broken"), json::array({"pl/definition-1.2/quartic"}));
  EXPECT_TRUE(std::ranges::any_of(
      report.at("mutants"), [](const json& mutant) { return mutant.at("killed_by").size() > 1; }));
}

TEST(Mutate, NothingToBreakIsAnError) {
  EXPECT_EQ(run_program({"mutate", "pl/definition-1.2/quartic"}).status, 2);
}

}  // namespace
}  // namespace sgdcheck::cli
