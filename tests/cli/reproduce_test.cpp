#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include <sgdcheck/cli/reports/experiments.hpp>

#include "cli/run_program.hpp"

namespace sgdcheck::cli {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(Reproduce, Figure1DependsOnTheSeedAlone) {
  const Outcome outcome = run_program({"reproduce", "figure-1", "--json", "-"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const json report = json::parse(outcome.out);
  int chains = report["diverged"];
  for (const json& cluster : report["clusters"]) {
    chains += cluster["chains"].get<int>();
    EXPECT_NEAR(cluster["distance"],
                std::hypot(cluster["mean"][0].get<double>() - cluster["minimum"][0].get<double>(),
                           cluster["mean"][1].get<double>() - cluster["minimum"][1].get<double>()),
                1e-12);
  }
  EXPECT_EQ(chains, 5000);
  EXPECT_EQ(report["steps"], 50);
  EXPECT_EQ(run_program({"reproduce", "figure-1", "--json", "-", "--threads", "1"}).out,
            outcome.out);
  const Outcome other = run_program({"reproduce", "figure-1", "--json", "-", "--seed", "2"});
  EXPECT_NE(json::parse(other.out)["clusters"], report["clusters"]);
}

TEST(Reproduce, Figure1PrintsATableOfClusters) {
  EXPECT_THAT(run_program({"reproduce", "figure-1"}).out,
              AllOf(HasSubstr("5000 chains after 50 steps"), HasSubstr("nearest minimum"),
                    HasSubstr("(-3.779, -3.283)")));
}

TEST(Reproduce, NamesTheExperimentsWhenGivenAnother) {
  const Outcome outcome = run_program({"reproduce", "table-2"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("table-1 or figure-1, not 'table-2'"));
  EXPECT_EQ(run_program({"reproduce"}).status, 2);
}

// The published size takes too long for a unit test.
TEST(Reproduce, Table1ReportsOursBesideThePublishedValues) {
  Context use;
  std::size_t finished = 0;
  const Table1 result = table_1({1000, 10'000}, {1}, use, [&] { ++finished; });
  EXPECT_EQ(finished, Table1::methods);
  EXPECT_THAT(experiment_text(result, {}), HasSubstr("12.390"));

  const json ratios = json::parse(experiment_json(result, 1))["ratios"];
  ASSERT_EQ(ratios.size(), 20);
  const json& line = ratios[17];
  EXPECT_EQ(line["beta"], 0.9);
  EXPECT_NEAR(line["minimum"][0], 3, 1e-12);
  EXPECT_EQ(line["published"], 12.39);
  EXPECT_EQ(line["limit"], 10);
  EXPECT_NEAR(line["ratio"], 10, 5);
  // An independent simulation of Wishart matrices gave about 0.79 to 1.34 times the limit.
  EXPECT_NEAR(line["band"]["low"], 7.9, 0.3);
  EXPECT_NEAR(line["band"]["high"], 13.4, 0.3);
}

}  // namespace
}  // namespace sgdcheck::cli
