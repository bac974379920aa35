#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gmp.h>
#include <sys/resource.h>

#include <thread>

#include <sgdcheck/cli/protocol/process_tree.hpp>
#include <sgdcheck/cli/terminal/text.hpp>

#include "cli/run_program.hpp"
#include "source_tree.hpp"

namespace sgdcheck::cli {
namespace {

using testing::ExitedWithCode;
using testing::HasSubstr;

const std::string message = "sgdcheck: out of memory";

Outcome run_within(int kilobytes, const std::string& arguments) {
  return run_script(ScratchFolder(),
                    fmt::format("ulimit -v {}; exec sgdcheck {}", kilobytes, arguments));
}

// Below this, the loader fails before the program runs.
int kilobytes_to_start() {
  int kilobytes = 8'000;
  while (kilobytes < 1'000'000 && run_within(kilobytes, "--version").status != 0) {
    kilobytes += 500;
  }
  return kilobytes;
}

void allocate_too_much() { EXPECT_NE(std::vector<char>(std::size_t{1} << 60).data(), nullptr); }

TEST(OutOfMemory, IsNamedAtEveryLimitThatIsTooLow) {
  const int least = kilobytes_to_start();
  const std::string problem = shell_command({source_path("examples/problems/himmelblau.toml")});
  for (const std::string& call : {"minima " + problem, "simulate --chains 4e4 --steps 5 " + problem,
                                  std::string("reproduce figure-1")}) {
    int failures = 0;
    for (int limit = least; limit < least + 20'000; limit += 500, ++failures) {
      const Outcome outcome = run_within(limit, call);
      if (outcome.status == 0) {
        break;
      }
      EXPECT_EQ(outcome.status, 2) << call << " within " << limit;
      EXPECT_THAT(outcome.err, HasSubstr(message)) << call << " within " << limit;
    }
    EXPECT_GT(failures, 0) << call;
  }
}

TEST(OutOfMemory, IsNamedWhenItIsTheSolverThatRunsOut) {
  const int least = kilobytes_to_start();
  int failures = 0;
  for (int limit = least; limit < least + 100'000; limit += 1000, ++failures) {
    const Outcome outcome = run_within(limit, "audit pl/step-bound --threads 1");
    if (outcome.status == 0) {
      break;
    }
    EXPECT_LE(outcome.status, 2) << limit;
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr("out of memory")) << limit;
  }
  EXPECT_GT(failures, 0);
}

class OutOfMemoryDeathTest : public testing::Test {
 protected:
  void SetUp() override { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

TEST_F(OutOfMemoryDeathTest, IsNamedInsideGmp) {
  const auto make_a_long_number = [] {
    mpz_t number;
    const rlimit nothing{0, 0};
    setrlimit(RLIMIT_AS, &nothing);
    mpz_init2(number, 1U << 31U);
  };
  EXPECT_EXIT(make_a_long_number(), ExitedWithCode(2), message);
}

TEST_F(OutOfMemoryDeathTest, IsNamedOnAThreadThatCatchesNothing) {
  const auto on_a_thread = [](void (*work)()) { std::thread(work).join(); };
  EXPECT_EXIT(on_a_thread([] { throw std::bad_alloc(); }), ExitedWithCode(2), message);
  EXPECT_EXIT(on_a_thread([] { std::string().reserve(std::string::npos); }), ExitedWithCode(2),
              message);
  EXPECT_EXIT(on_a_thread([] { throw std::logic_error("a bug"); }),
              testing::KilledBySignal(SIGABRT), "a bug");
}

TEST_F(OutOfMemoryDeathTest, EndsTheProgramUnderTest) {
  const auto gate = [] {
    ProcessTree tree;
    tree.start({"sh", "-c", "sleep 5; echo survived >&2"}, {0, 1, 2});
    allocate_too_much();
  };
  EXPECT_EXIT(gate(), ExitedWithCode(2),
              testing::AllOf(HasSubstr(message), testing::Not(HasSubstr("survived"))));
}

}  // namespace
}  // namespace sgdcheck::cli
