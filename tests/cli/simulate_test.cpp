#include <gmock/gmock.h>

#include <iterator>
#include <set>
#include <sstream>

#include "cli/run_program.hpp"

namespace sgdcheck::cli {
namespace {

Outcome simulate_text(const std::string& problem, std::vector<std::string> options = {}) {
  const ScratchFolder folder;
  folder.write("data.csv", "note;Mass (g)\na;2,5\nb;2,5\n");
  options.insert(options.begin(), {"simulate", folder.write("p.toml", problem)});
  return run_program(options);
}

const std::string run = "[run]\nstep_size = 0.25\ndecay = 0\nchains = 3\nsteps = 200\n";

TEST(Simulate, GivesTheSameBytesOnAnyThreadsAndNoChainTwice) {
  const std::string problem =
      "loss = 'y^2 + (x - xi)^2'\n[variables]\ny = [0, 1]\nx = [0, 1]\n[noise]\nxi = 'normal(0, "
      "1)'\n" +
      run;
  const auto ends = [&](const std::string& option, const std::string& value) {
    return simulate_text(problem, {"--chains", "4e4", "--steps", "5", option, value}).out;
  };
  const std::string text = ends("--threads", "1");
  EXPECT_TRUE(text == ends("--threads", "3"));
  EXPECT_FALSE(text == ends("--seed", "2"));
  EXPECT_TRUE(text.starts_with("y,x\n"));
  std::istringstream lines(text);
  const std::set<std::string> distinct{std::istream_iterator<std::string>(lines), {}};
  EXPECT_EQ(distinct.size(), 40'001);
}

TEST(Simulate, ReadsColumnsThroughDefinitionsAndKeepsAllDigits) {
  const Outcome outcome = simulate_text(
      "loss = 'sum(i, 1, 1, r(a)^2)'\n[define]\n'r(s)' = 's - m/3'\n[variables]\na = [0, 1]\n"
      "[data]\nfile = 'data.csv'\ncolumns = { m = 'mass (g)' }\n" +
      run);
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out, testing::MatchesRegex("a\n(0\\.83333333333333[0-9]+\n){3}"));
}

TEST(Simulate, ReplacesAnOutputFileOnlyWhenItSucceeds) {
  const std::string problem = "loss = 'x^2'\n[variables]\nx = [5, 6]\n" + run;
  const ScratchFolder folder;
  const std::string file = folder.write("ends.csv", "earlier");
  EXPECT_EQ(simulate_text("loss = 'x^'", {"--output", file}).status, 2);
  EXPECT_EQ(folder.read("ends.csv"), "earlier");

  const Outcome outcome = simulate_text(problem, {"--chains", "2e4", "--output", file});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "");
  EXPECT_TRUE(folder.read("ends.csv") == simulate_text(problem, {"--chains", "2e4"}).out);
  EXPECT_THAT(folder.names(), testing::ElementsAre("ends.csv"));
}

TEST(Simulate, KeepsAndCountsDivergedChains) {
  const Outcome outcome = simulate_text("loss = 'x^4'\n[variables]\nx = [5, 6]\n" + run);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, testing::MatchesRegex("x\n((nan|-?inf)\n){3}"));
  EXPECT_THAT(outcome.err, testing::HasSubstr("3 of 3 chains diverged"));
}

}  // namespace
}  // namespace sgdcheck::cli
