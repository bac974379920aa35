#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "cli/run_program.hpp"

namespace sgdcheck::cli {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using Words = std::vector<std::string>;

Outcome constants(Words arguments) {
  arguments.insert(arguments.begin(), "constants");
  return run_program(arguments);
}

json report(Words arguments) {
  arguments.insert(arguments.end(), {"--json", "-"});
  const Outcome outcome = constants(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return json::parse(outcome.out);
}

TEST(Constants, AgreesWithValuesDerivedIndependently) {
  const Words names{"mu",         "L",      "sigma",         "gamma_max",
                    "gamma_star", "m_star", "phi_gamma_max", "phi_gamma_star",
                    "phi_star",   "speedup"};
  const std::vector<Words> rows{
      {"1", "1", "0", "2", "1", "0", "2", "1", "0", "1"},
      {"1", "4", "0", "1/2", "2/5", "9/25", "1/2", "1/4", "3/4", "64/25"},
      {"1", "4", "2", "2/5", "1/3", "5/9", "1/4", "1/8", "7/8", "32/9"},
      {"1", "4", "6", "2/7", "1/4", "3/4", "1/8", "1/16", "15/16", "4"},
      {"1", "2", "8", "1/3", "1/5", "4/5", "1/5", "1/10", "9/10", "2"},
      {"1/2", "1/2", "1", "2", "1", "1/2", "2", "1", "1/2", "1"},
      {"1/2", "2", "4", "1/2", "2/5", "4/5", "1/5", "1/10", "19/20", "4"},
      {"1", "100", "10", "2/105", "1/53", "2709/2809", "1/300", "1/600", "599/600", "60000/2809"}};
  for (const Words& row : rows) {
    const json values = report({"--mu", row[0], "--L", row[1], "--sigma", row[2]});
    for (std::size_t i = 0; i < names.size(); ++i) {
      EXPECT_EQ(values.at(names[i]).at("exact"), row[i]) << names[i] << " of " << json(row);
    }
    EXPECT_FALSE(values.contains("m"));
  }
}

TEST(Constants, GivesTheRatesAtAStepAndTheMomentumLimit) {
  const json values = report({"--mu", "1", "--L", "4", "--sigma", "2", "--gamma", "0.25"});
  EXPECT_EQ(values.at("m"), json({{"exact", "5/8"}, {"value", 0.625}}));
  EXPECT_EQ(values.at("phi").at("exact"), "1");
  EXPECT_EQ(values.at("beta_max").at("exact"), "1/33");
  EXPECT_EQ(values.at("contracts"), true);
  EXPECT_NEAR(std::pow(0.625, values.at("steps_per_digit_at_gamma").get<double>()), 0.1, 1e-14);
  EXPECT_NEAR(std::pow(5.0 / 9, values.at("steps_per_digit").get<double>()), 0.1, 1e-14);
}

TEST(Constants, TheBoundaryBelongsToTheNoiseRegime) {
  EXPECT_EQ(report({"--mu", "1", "--L", "4", "--sigma", "6"}).at("regime"), "noise");
  EXPECT_EQ(report({"--mu", "1", "--L", "4", "--sigma", "5.999"}).at("regime"), "curvature");
}

TEST(Constants, PromisesNothingAtTheStepLimit) {
  const Words call{"--mu", "1", "--L", "4", "--sigma", "2", "--gamma", "2/5"};
  const json values = report(call);
  EXPECT_EQ(values.at("m").at("exact"), "1");
  EXPECT_EQ(values.at("contracts"), false);
  EXPECT_TRUE(values.at("steps_per_digit_at_gamma").is_null());
  EXPECT_THAT(constants(call).out, HasSubstr("no rate is guaranteed"));
}

TEST(Constants, ARateOfZeroTakesNoStepsPerDigit) {
  EXPECT_EQ(report({"--mu", "3", "--L", "3"}).at("steps_per_digit"), 0);
  EXPECT_THAT(constants({"--mu", "3", "--L", "3"}).out, HasSubstr("m = 0"));
}

TEST(Constants, KeepsItsDigitsAtExtremeScales) {
  // Without noise, 1 − m* is close to 4μ/L.
  const json slow = report({"--mu", "1e-150", "--L", "1e150"});
  EXPECT_NEAR(slow.at("steps_per_digit").get<double>() / 1e300, std::log(10.0) / 4, 1e-14);
  const Words beyond_doubles{"--mu", "1e-400", "--L", "4e-400"};
  const json values = report(beyond_doubles);
  EXPECT_EQ(values.at("m_star").at("exact"), "9/25");
  EXPECT_EQ(values.at("gamma_star").at("exact"), "4" + std::string(399, '0'));
  EXPECT_TRUE(values.at("gamma_star").at("value").is_null());
  EXPECT_TRUE(values.at("mu").at("value").is_null());
  EXPECT_THAT(constants(beyond_doubles).out, HasSubstr("4e+399"));
}

TEST(Constants, StaysExactAtTheLongestValues) {
  const auto fraction = [](char top, char last) {
    return std::string(498, top) + "1/" + std::string(498, '7') + last;
  };
  const json values = report({"--mu", fraction('1', '1'), "--L", fraction('8', '3'), "--sigma",
                              fraction('2', '9'), "--gamma", fraction('3', '7')});
  for (const char* name : {"m_star", "phi_star", "speedup", "m", "phi"}) {
    const std::string exact = values.at(name).at("exact");
    EXPECT_EQ(exact.find_first_not_of("0123456789/"), std::string::npos) << name;
  }
}

TEST(Constants, PrintsFractionsBesideDecimals) {
  const Outcome outcome = constants({"--mu", "1e-1", "--L", "0.4", "--sigma", "1/5"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, testing::ContainsRegex("m_star .* 0.555555555556 +5/9\n"));
  EXPECT_THAT(outcome.out, HasSubstr("Regime: curvature"));
  EXPECT_THAT(outcome.out, HasSubstr("3.917 steps"));
}

TEST(Constants, NamesTheRuleThatABadValueBreaksAndKeepsTheOldReport) {
  const std::vector<std::pair<Words, std::string>> calls{
      {{"--mu", "0", "--L", "1"}, "mu must be positive, but it is 0"},
      {{"--mu", "-1/2", "--L", "1"}, "mu must be positive, but it is -1/2"},
      {{"--mu", "2", "--L", "1"}, "L must be at least mu = 2, but it is 1"},
      {{"--mu", "1", "--L", "1", "--sigma", "-3"}, "sigma must be at least 0, but it is -3"},
      {{"--mu", "1", "--L", "1", "--gamma", "0"}, "gamma must be positive"},
      {{"--mu", "nan", "--L", "1"}, "--mu cannot be 'nan': it is not a number"},
      {{"--mu", "1", "--L", "1/0"}, "--L cannot be '1/0': it divides by zero"},
      {{"--mu", "1", "--L", "1e9999"}, "at most 1000 characters"},
      {{"--mu", "1"}, "--L is required"}};
  const ScratchFolder folder;
  const std::string path = folder.write("old.json", "old");
  for (auto [call, message] : calls) {
    call.insert(call.end(), {"--json", path});
    const Outcome outcome = constants(call);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_EQ(folder.read("old.json"), "old");
  }
}

}  // namespace
}  // namespace sgdcheck::cli
