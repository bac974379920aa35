// What a user sees of a failure. The Faulty* suites fail on purpose, in a second process.
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdio>

#include <sgdcheck/cli/terminal/text.hpp>
#include <sgdcheck/testing/gtest.hpp>

namespace sgdcheck {
namespace {

using namespace conformance;
using testing::HasSubstr;

class HalfSteps : public BlackBox {
 public:
  Declaration declaration() const override { return {.schedule = false}; }
  std::vector<double> start(const Hyperparameters& settings, std::span<const double> x) override {
    eta_ = settings.step_size / 2;
    return x_ = {x.begin(), x.end()};
  }
  std::vector<double> step(std::span<const double> gradient) override {
    for (std::size_t i = 0; i < x_.size(); ++i) {
      x_[i] -= eta_ * gradient[i];
    }
    return x_;
  }

 private:
  double eta_ = 0;
  std::vector<double> x_;
};

struct ThrowsInStep : HalfSteps {
  std::vector<double> step(std::span<const double>) override {
    throw std::runtime_error("out of memory");
  }
};

struct ThrowsWhenBuilt : HalfSteps {
  ThrowsWhenBuilt() { throw std::runtime_error("no device"); }
};

const gtest::LawTests<HalfSteps> half_steps("FaultyHalfSteps");
const gtest::LawTests<ThrowsInStep> throws_in_step("FaultyStep");
const gtest::LawTests<ThrowsWhenBuilt> throws_when_built("FaultyConstructor");
const gtest::ClaimTest squares("FaultyClaim",
                               {.id = "squares-grow", .check = [](Case& draw, Context&) {
                                  const Real x = draw.positive("x");
                                  return x <= x * x;
                                }});

/// The output of a suite, which must end as failed tests do and not by a signal.
std::string failure_of(const std::string& suite, const std::string& seed = "1") {
  const std::string command = cli::shell_command(
      {"env", "SGDCHECK_SEED=" + seed, program_invocation_name, "--gtest_filter=" + suite + ".*"});
  std::FILE* pipe = popen(command.c_str(), "r");
  std::string output;
  for (int c = 0; (c = std::fgetc(pipe)) != EOF;) {
    output += static_cast<char>(c);
  }
  EXPECT_EQ(pclose(pipe), W_EXITCODE(1, 0)) << output;
  return output;
}

TEST(Bridge, AUsersRegistryIsEmpty) { EXPECT_TRUE(registry().empty()); }

TEST(Bridge, ARefutedClaimIsExplainedWithItsReplay) {
  EXPECT_THAT(failure_of("FaultyClaim", "42"),
              AllOf(HasSubstr("squares-grow: refuted"), HasSubstr("x = "),
                    HasSubstr("SGDCHECK_SEED=42"), HasSubstr("FaultyClaim.squares_grow")));
}

TEST(Bridge, ABadSeedFails) {
  EXPECT_THAT(failure_of("FaultyClaim", "soon"), HasSubstr("SGDCHECK_SEED must be"));
}

TEST(Bridge, EachLawIsATestAndAWrongRuleFails) {
  const std::string count = std::to_string(Laws::ids(HalfSteps().declaration()).size());
  EXPECT_THAT(failure_of("FaultyHalfSteps"),
              AllOf(HasSubstr("Running " + count + " tests"), HasSubstr(": refuted"),
                    HasSubstr("convention: ")));
}

TEST(Bridge, AnAdapterThatThrowsFailsWithoutAborting) {
  EXPECT_THAT(failure_of("FaultyStep"), HasSubstr("out of memory"));
  EXPECT_THAT(failure_of("FaultyConstructor"), HasSubstr("no device"));
}

}  // namespace
}  // namespace sgdcheck
