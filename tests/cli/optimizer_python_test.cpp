// The Python helper and the real optimizers, from the conda prefix in SGDCHECK_OPTIMIZERS.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <cstdlib>

#include "cli/run_program.hpp"
#include "source_tree.hpp"

namespace sgdcheck::cli {
namespace {

using testing::HasSubstr;

class PythonOptimizer : public testing::Test {
 protected:
  void SetUp() override {
    const char* prefix = std::getenv("SGDCHECK_OPTIMIZERS");
    if (prefix == nullptr || *prefix == '\0') {
      GTEST_SKIP() << "SGDCHECK_OPTIMIZERS does not name a conda prefix with PyTorch and optax";
    }
    python_ = std::string(prefix) + "/bin/python";
  }

  void expect_pass(const std::string& example, const std::string& method,
                   const std::string& precision, const std::string& convention) const {
    const Outcome outcome = run_program({"optimizer", "--json", "-", "--", python_,
                                         source_path("examples/optimizers/" + example), method,
                                         "--precision", precision});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const auto report = nlohmann::json::parse(outcome.out);
    EXPECT_THAT(report.at("convention").get<std::string>(), HasSubstr(convention));
    EXPECT_GE(report.at("claims").size(), 5);
  }

  Outcome gate_noisy(const std::string& factor) const {
    return run_program({"optimizer", "--only", "optimizer/gain", "--", python_,
                        source_path("tests/python/noisy_momentum.py"), source_path("python"),
                        factor});
  }

 private:
  std::string python_;
};

TEST_F(PythonOptimizer, PrintsStayOutOfTheProtocol) {
  const Outcome outcome = gate_noisy("1");
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("Convention: step inside"));
  EXPECT_THAT(outcome.out, HasSubstr("1 claim, all as expected"));
}

TEST_F(PythonOptimizer, AWrongStepFailsWithAReplayCommand) {
  const Outcome outcome = gate_noisy("0.1");
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("optimizer --only optimizer/gain --seed 1 -- "));
}

TEST_F(PythonOptimizer, TorchSgd) { expect_pass("torch_sgd.py", "sgd", "float64", "x -= "); }

TEST_F(PythonOptimizer, TorchMomentumInFloat32) {
  expect_pass("torch_sgd.py", "momentum", "float32", "outside");
}

TEST_F(PythonOptimizer, TorchNesterov) {
  expect_pass("torch_sgd.py", "nesterov", "float64", "outside");
}

TEST_F(PythonOptimizer, OptaxMomentum) {
  expect_pass("optax_sgd.py", "momentum", "float64", "outside");
}

TEST_F(PythonOptimizer, OptaxNesterovInFloat32) {
  expect_pass("optax_sgd.py", "nesterov", "float32", "outside");
}

}  // namespace
}  // namespace sgdcheck::cli
