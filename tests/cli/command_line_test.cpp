#include <gmock/gmock.h>

#include <sgdcheck/engine/claims/claim.hpp>
#include <sgdcheck/engine/language/nearest.hpp>

#include "cli/run_program.hpp"

namespace sgdcheck::cli {
namespace {

using testing::HasSubstr;

void expect_refusal(const std::vector<std::string>& arguments, const std::string& message) {
  const Outcome outcome = run_program(arguments);
  EXPECT_EQ(outcome.status, 2) << message;
  EXPECT_EQ(outcome.out, "") << message;
  EXPECT_THAT(outcome.err, HasSubstr(message));
}

TEST(CommandLine, GivesHelpAndVersion) {
  const Outcome help = run_program({"--help"});
  EXPECT_EQ(help.status, 0);
  EXPECT_THAT(help.out, HasSubstr("sgdcheck explain pl/step-bound"));
  EXPECT_THAT(run_program({"audit", "--help"}).out, HasSubstr("--false-alarm P"));
  EXPECT_THAT(run_program({"--version"}).out, testing::MatchesRegex("sgdcheck [0-9.]+\n"));
}

TEST(CommandLine, RefusesWrongCalls) {
  expect_refusal({}, "Examples:");
  expect_refusal({"adit"}, "Did you mean 'audit'?");
  expect_refusal({"audit", "--sed", "1"}, "--sed");
  expect_refusal({"audit", "--seed", "1", "--seed", "2"}, "--seed");
  expect_refusal({"audit", "--json"}, "--json");
  expect_refusal({"audit", "--json", "--deep"}, "--json: needs a value");
  expect_refusal({"explain"}, "ID is required");
}

TEST(CommandLine, RefusesValuesOutOfRange) {
  for (const char* seed : {"-1", "1.5", "", "18446744073709551616"}) {
    expect_refusal({"audit", "--seed", seed}, "--seed must be");
  }
  for (const char* threads : {"0", "two", "100000"}) {
    expect_refusal({"audit", "--threads", threads}, "--threads must be");
  }
  for (const char* chance : {"0", "1", "nan", "1e-6x"}) {
    expect_refusal({"audit", "--false-alarm", chance}, "--false-alarm must be");
  }
}

TEST(CommandLine, SuggestsTheNearestId) {
  expect_refusal({"audit", "pl/step-bound", "pl/stepbound"}, "Did you mean 'pl/step-bound'?");
  expect_refusal({"explain", "pl/step-bond"}, "Did you mean 'pl/step-bound'?");
  expect_refusal({"audit", ""}, "there is no claim ''");
}

TEST(Nearest, FindsMisspellingsAndPieces) {
  const std::vector<std::string> ids{"clt/lyapunov-solution", "pl/phi-step-bound", "pl/step-bound"};
  EXPECT_EQ(nearest("liapunov", ids), "clt/lyapunov-solution");
  EXPECT_EQ(nearest("step-bound", ids), "pl/step-bound");
  EXPECT_EQ(nearest("pl/phi-step-bond", ids), "pl/phi-step-bound");
}

TEST(List, ShowsEveryClaimOrThoseSelected) {
  const Outcome all = run_program({"list"});
  EXPECT_EQ(all.status, 0);
  for (const Claim& claim : registry()) {
    EXPECT_THAT(all.out, HasSubstr('\n' + claim.id + ' '));
  }
  const std::string json = run_program({"list", "pl/", "--json", "-"}).out;
  EXPECT_THAT(json, HasSubstr(R"("id": "pl/step-bound")"));
  EXPECT_THAT(json, testing::Not(HasSubstr(R"("id": "clt/)")));
}

TEST(Explain, ShowsSourceHypothesesAndMethod) {
  const Outcome outcome = run_program({"explain", "pl/step-bound"});
  EXPECT_EQ(outcome.status, 0);
  for (const char* text : {"Kassing and Kruse", "hypotheses", "gamma", "Z3"}) {
    EXPECT_THAT(outcome.out, HasSubstr(text));
  }
}

}  // namespace
}  // namespace sgdcheck::cli
