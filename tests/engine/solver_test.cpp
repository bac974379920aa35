// What is made of a solver that errs, dies or talks nonsense.
#include <sgdcheck/engine/evidence/solver.hpp>

#include <gmock/gmock.h>

#include <csignal>

namespace sgdcheck {
namespace {

using Status = Answer::Status;
using testing::HasSubstr;

Answer ask(const Solver::Server& server) {
  const Vector x{Real::variable("x"), Real::variable("y")};
  return Solver(server).solve({x, x[0] > 0, x[0] * x[1] > 0, Query::Sought::false_goal});
}

/// One answer for each order of the variables.
Answer ask(const std::array<std::string, 4>& answers) {
  return ask([=](const std::string& request) { return answers.at(request[0] - '0'); });
}

TEST(Solver, NeedsTwoOrdersToAgreeThatThereIsNoPoint) {
  const std::string unknown = "unknown 9\ncanceled";
  EXPECT_EQ(ask({"unsat 1", unknown, unknown, unknown}).status, Status::unknown);
  EXPECT_EQ(ask({"unsat 1", unknown, "unsat 1", unknown}).status, Status::none);
}

TEST(Solver, LetsOnePointOutweighEveryOtherOrder) {
  const Answer answer = ask({"unsat 1", "unsat 1", "unsat 1", "sat 1\n1/2\n-2 -1 -2 0 1"});
  ASSERT_EQ(answer.status, Status::found);
  EXPECT_EQ(to_string(answer.point.at(0)), "1/2");
  EXPECT_EQ(as_root(answer.point.at(1)), "root of x^2 - 2 in [-2, -1]");
}

TEST(Solver, TakesNoNonsenseForAnAnswer) {
  for (const std::string nonsense : {"", "none", "unsat", "maybe 1", "unsat 1\n2", "sat 1\n2",
                                     "sat 1\n2\n1/0", "sat 1\n2\n-2 2 -2 0 1", "sat 1\n2\nx"}) {
    const Answer answer = ask({"unsat 1", "unsat 1", nonsense, "unsat 1"});
    EXPECT_EQ(answer.status, Status::failed) << nonsense;
    EXPECT_THAT(answer.reason, HasSubstr("made no sense"));
  }
}

TEST(Solver, PassesOnAnError) {
  const Answer answer = ask([](const std::string& /*request*/) { return z3_answer("0 9 0\n(x"); });
  EXPECT_EQ(answer.status, Status::failed);
  EXPECT_THAT(answer.reason, HasSubstr("the solver failed: "));
}

TEST(Solver, SaysHowItsChildDied) {
  for (const auto& [signal, name] : {std::pair(SIGSEGV, "SIGSEGV"), {SIGKILL, "SIGKILL"}}) {
    const Answer answer = ask([number = signal](const std::string& /*request*/) {
      return std::to_string(std::raise(number));
    });
    EXPECT_EQ(answer.status, Status::failed);
    EXPECT_THAT(answer.reason, HasSubstr(name));
  }
}

TEST(Solver, WorksWhereSigchldIsIgnored) {
  const auto before = std::signal(SIGCHLD, SIG_IGN);
  EXPECT_EQ(ask(z3_answer).status, Status::found);
  EXPECT_EQ(ask([](const std::string& /*request*/) -> std::string { std::abort(); }).status,
            Status::failed);
  std::signal(SIGCHLD, before);
}

TEST(Worker, TellsATimeOutFromAHang) {
  const auto spin = [](const std::string& request) {
    while (request == "spin") {
      std::clock();
    }
    return request;
  };
  Worker busy(spin, 0.05);
  EXPECT_EQ(busy.ask("answer").text, "answer");
  EXPECT_EQ(busy.ask("spin").status, Worker::Reply::Status::out_of_time);
  Worker stuck([](const std::string& /*request*/) { return std::to_string(pause()); }, 0.005);
  EXPECT_EQ(stuck.ask("").status, Worker::Reply::Status::lost);
}

}  // namespace
}  // namespace sgdcheck
