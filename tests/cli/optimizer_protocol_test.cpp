// Programs that keep or break the protocol, as shell scripts.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <sstream>

#include <sgdcheck/cli/protocol/program_optimizer.hpp>

#include "cli/run_program.hpp"

namespace sgdcheck::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string hello = R"(echo '{"protocol": 1, "method": "sgd"}'; )";
const std::string answer = R"(read -r request; echo '{"size": 2}'; head -c 16; )";

// Why one start and the end of input fail, or nothing.
std::string failure(const std::string& script, double timeout = 60, std::size_t size = 2) {
  try {
    ProgramOptimizer program({"sh", "-c", script}, timeout);
    const std::vector<double> x(size, 0.1);
    EXPECT_TRUE(program.start({}, x) == x);
    program.finish();
  } catch (const conformance::Unreachable& error) {
    return error.what();
  }
  return "";
}

TEST(OptimizerProtocol, ReadsTheDeclaration) {
  const ProgramOptimizer program(
      {"echo", R"({"protocol": 1, "method": "nesterov", "precision": "float32", "new": [],)",
       R"("weight_decay": "decoupled", "reload": true, "schedule": false})"},
      60);
  EXPECT_EQ(program.declaration().method, conformance::Method::nesterov);
  EXPECT_EQ(program.declaration().precision, conformance::Precision::float32);
  EXPECT_EQ(program.declaration().weight_decay, conformance::WeightDecay::decoupled);
  EXPECT_TRUE(program.declaration().reload);
  EXPECT_FALSE(program.declaration().schedule);
}

TEST(OptimizerProtocol, NeitherChatterNorAnEarlyAnswerBlocksALongVector) {
  EXPECT_EQ(failure(hello + R"(read -r request; head -c 9000000 /dev/zero >&2;
                               echo '{"size": 1000000}'; cat)",
                    60, 1000000),
            "");
}

TEST(OptimizerProtocol, NamesEachBreach) {
  const std::vector<std::pair<std::string, std::string>> breaches{
      {"exit 0", "exited with status 0 before any request"},
      {"echo Loading; cat", "wrote 'Loading' to standard output"},
      {"cat /dev/zero", "a line of over 65536 bytes"},
      {R"(echo '{"protocol": 2, "method": "sgd"}')", R"("protocol" must be 1)"},
      {R"(echo '{"protocol": 1, "method": "adam"}')", R"("method" must be "sgd" or)"},
      {R"(echo '{"protocol": 1}')", R"("method" must be)"},
      {R"(echo '{"protocol": 1, "method": "sgd", "reload": 1}')", "must be true or false"},
      {hello + "read -r request; kill -KILL $$", "killed by signal 9"},
      {hello + "sleep 600 & exit 3", "exited with status 3 at the request {"},
      {hello + R"(read -r request; echo '{"size": 3}'; cat)", R"("size" must be 2)"},
      {hello + answer + "echo bye", "more than was asked for, 'bye'"},
      {hello + answer + "exit 4", "exited with status 4 at the end of its input"}};
  for (const auto& [script, cause] : breaches) {
    EXPECT_THAT(failure("echo last words >&2; " + script),
                AllOf(HasSubstr(cause), testing::EndsWith("standard error:\nlast words")));
  }
}

TEST(OptimizerProtocol, GivesUpOnEachKindOfHang) {
  EXPECT_THAT(failure("sleep 600", 0.1), HasSubstr("did not write and flush a line within 0.1 s"));
  EXPECT_THAT(failure("yes >&2", 0.1), testing::SizeIs(AllOf(testing::Gt(0), testing::Lt(2200))));
  EXPECT_THAT(failure(hello + "sleep 600", 1, 1000000), HasSubstr("did not read the whole"));
  EXPECT_THAT(failure(hello + R"(read -r request; echo '{"size": 2}'; head -c 8; sleep 600)", 1),
              HasSubstr("sent only 8 of the 16 bytes"));
  EXPECT_THAT(failure(hello + answer + "sleep 600", 1), HasSubstr("did not exit within 1 s"));
}

TEST(OptimizerCommand, LeavesNoProcessBehind) {
  const std::vector<std::pair<std::string, int>> endings{{"exit 1", 2},
                                                         {"echo stray; wait", 2},
                                                         {"kill -INT $PPID; wait", 128 + SIGINT},
                                                         {"kill -TERM $PPID; wait", 128 + SIGTERM}};
  const auto inherited = std::signal(SIGINT, SIG_DFL);  // A shell's background jobs ignore it.
  for (const auto& [ending, status] : endings) {
    const ScratchFolder folder;
    const std::string family = R"(sleep 600 & child=$!
        daemon=$(setsid sh -c 'sleep 600 >/dev/null & echo $!'); echo $$ $child $daemon >"$0"; )";
    EXPECT_EQ(
        run_program({"optimizer", "--", "sh", "-c", family + ending, folder.path("ids")}).status,
        status);
    std::istringstream ids(folder.read("ids"));
    int count = 0;
    for (pid_t id = 0; ids >> id; ++count) {
      EXPECT_NE(kill(id, 0), 0) << ending;
    }
    EXPECT_EQ(count, 3);
  }
  std::signal(SIGINT, inherited);
}

TEST(OptimizerCommand, LearnsTheExitStatusWhenStartedWithSigchldIgnored) {
  const ScratchFolder folder;
  const Outcome outcome = run_script(
      folder, "env --ignore-signal=CHLD sgdcheck optimizer --timeout 10 -- sh -c 'exit 3'");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("exited with status 3"));
}

TEST(OptimizerCommand, RefusesWrongCalls) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> calls{
      {{"optimizer"}, "COMMAND is required"},
      {{"optimizer", "true"}, "put -- between"},
      {{"optimizer", "--timeout", "0", "--", "true"}, "--timeout must be a positive"},
      {{"optimizer", "--", "./no-such-program"}, "cannot start './no-such-program': No such file"},
      {{"optimizer", "--only", "gain", "--", "sh", "-c", hello}, "there is no law 'gain'"},
      {{"optimizer", "--", "echo", "[a,b]", "--seed", "--"}, "wrote '[a,b] --seed --'"}};
  for (const auto& [arguments, message] : calls) {
    const Outcome outcome = run_program(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace sgdcheck::cli
