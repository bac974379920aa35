#include <gmock/gmock.h>

#include "cli/run_program.hpp"

namespace sgdcheck::cli {
namespace {

const std::string bowl = "loss = 'x^2'\n[variables]\nx = [-1, 1]\n";
const std::string fit = "loss = '(a - y)^2'\n[variables]\na = [0, 1]\n[data]\nfile = 'data.csv'\n";

void expect_refusal(const std::string& problem, const std::string& message,
                    std::vector<std::string> options = {}, const std::string& data = "t,y\n1,2\n") {
  const ScratchFolder folder;
  folder.write("data.csv", data);
  options.insert(options.begin(), {"minima", folder.write("p.toml", problem)});
  const Outcome outcome = run_program(options);
  EXPECT_EQ(outcome.status, 2) << message;
  EXPECT_EQ(outcome.out, "") << message;
  EXPECT_THAT(outcome.err, testing::HasSubstr(message));
}

TEST(ProblemFile, PlacesFaultsOfVariablesAndNoise) {
  expect_refusal("loss = 'x'\n", "p.toml:1:1: there are no variables");
  expect_refusal("[variables]\nx = [0, 1]\nloss = 'x'\n",
                 "p.toml:3:1: here 'loss' belongs to [variables]");
  expect_refusal("loss = 'x*z'\n[variables]\nx = [0, 1]\n", "p.toml:1:11: unknown name 'z'");
  expect_refusal(bowl + "y = [0, 1]\n", "p.toml:4:1: the loss does not use 'y'");
  expect_refusal(bowl + "y = ['sqrt(4)', 1]\n", "p.toml:4:5: the range is reversed. Write [1, 2]");
  expect_refusal(bowl + "y = 3\n", "p.toml:4:5: a variable needs the range");
  expect_refusal(bowl + "y = [0, '1/0']\n", "p.toml:4:");
  expect_refusal(bowl + "[define]\nx = '1'\n", "p.toml:3:1: 'x' is both");
  expect_refusal(bowl + "[noise]\nx = 'rademacher'\n",
                 "p.toml:5:1: the name 'x' is taken in line 3");
  expect_refusal(bowl + "[noise]\nz = 'gauss(0, 1)'\n", "p.toml:5:5: noise is");
  expect_refusal(bowl + "[noise]\nz = 'normal(0, -1)'\n", "standard deviation is negative");
  expect_refusal(bowl + "[noise]\nz = 'uniform(1, 0)'\n", "the ends are reversed");
}

TEST(ProblemFile, ChecksTheRunInKeysAndOptions) {
  expect_refusal(bowl + "[run]\nstepsize = 1\n", "Did you mean 'step_size'?");
  expect_refusal(bowl + "[run]\nchains = 1.5\n", "p.toml:5:10: 'chains' must be a whole number");
  expect_refusal(bowl + "[run]\nmomentum = 0.5\n", "unless the method is momentum");
  expect_refusal(bowl, "--momentum must be at least 0 and below 1",
                 {"--method", "momentum", "--momentum", "1"});
  expect_refusal(bowl, "--step-size must be a number above 0", {"--step-size", "nan"});
  expect_refusal(bowl, "--method must be", {"--method", "adam"});
  expect_refusal(bowl, "minima takes at most", {"--chains", "1e9"});
}

TEST(ProblemFile, PlacesFaultsOfData) {
  expect_refusal(fit, "p.toml:1:14: 'y' is not a variable, noise or a column of data.csv", {},
                 "t,z\n1,2\n");
  expect_refusal(fit, "p.toml:3:1: 'a' is also a column", {}, "a,y\n1,2\n");
  expect_refusal(fit, "data.csv: row 2, column 2 ('y')", {}, "t,y\n1,\n");
  expect_refusal(fit + "columns = { y = 'Mass' }\n", "data.csv has no column 'Mass'");
  expect_refusal(fit + "batch = 0\n", "p.toml:6:9: 'batch' must be");
  expect_refusal(bowl + "[data]\nfile = 'data.csv'\n", "the loss must use 1 to");
  expect_refusal(fit.substr(0, fit.size() - 2) + "x'\n", "p.toml:5:8: cannot read");
}

}  // namespace
}  // namespace sgdcheck::cli
