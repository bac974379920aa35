#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "cli/run_program.hpp"

namespace sgdcheck::cli {
namespace {

using nlohmann::json;
using testing::HasSubstr;

json audit_without_times(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"audit", "--json", "-"});
  json report = json::parse(run_program(arguments).out);
  for (json& claim : report.at("claims")) {
    claim.erase("seconds");
  }
  return report;
}

json entry(const json& report, const std::string& id) {
  for (const json& claim : report.at("claims")) {
    if (claim.at("id") == id) {
      return claim;
    }
  }
  throw std::out_of_range(id + " is not in the report");
}

TEST(Audit, PrintsPlainTextAndNoProgressAwayFromATerminal) {
  const Outcome outcome = run_program({"audit", "pl/step-bound"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, testing::ContainsRegex("\npl/step-bound +proved +solver"));
  EXPECT_THAT(outcome.out, HasSubstr("all as expected"));
  EXPECT_THAT(outcome.out, testing::Not(HasSubstr("\033")));
  EXPECT_EQ(outcome.err, "");
}

TEST(Audit, ReportsItsSettingsAndAnExpectedRefutation) {
  const std::string id = "pl/phi-step-bound/as-printed";
  const json report = audit_without_times({id, "--seed", "7", "--false-alarm", "1e-3", "--deep"});
  EXPECT_EQ(report.at("format"), 1);
  EXPECT_EQ(report.at("seed"), 7);
  EXPECT_EQ(report.at("false_alarm"), 1e-3);
  EXPECT_EQ(report.at("deep"), true);
  EXPECT_EQ(entry(report, id).at("verdict"), "refuted");
  EXPECT_TRUE(entry(report, id).at("counterexample").at("gamma").is_string());
}

TEST(Audit, PrintsARandomSeed) {
  const Outcome outcome = run_program({"audit", "pl/step-bound", "--seed=random", "--json=-"});
  EXPECT_THAT(outcome.err, HasSubstr("seed is " + json::parse(outcome.out).at("seed").dump()));
}

TEST(Audit, DependsOnTheSeed) {
  EXPECT_NE(audit_without_times({"clt/theorem-1", "--seed", "1"}).at("claims"),
            audit_without_times({"clt/theorem-1", "--seed", "2"}).at("claims"));
}

TEST(Audit, JudgesAClaimAloneAsInALargerSelection) {
  const std::vector<std::string> ids{"pl/step-bound", "pl/descent-inequality", "clt/theorem-1"};
  const json together = audit_without_times(ids);
  for (const std::string& id : ids) {
    EXPECT_EQ(entry(audit_without_times({id}), id), entry(together, id));
  }
}

TEST(Audit, IsTheSameOnOneThreadAndOnTwo) {
  const json one = audit_without_times({"--threads", "1"});
  EXPECT_FALSE(one.at("claims").empty());
  EXPECT_EQ(json::diff(one, audit_without_times({"--threads", "2"})).dump(2), "[]");
}

}  // namespace
}  // namespace sgdcheck::cli
