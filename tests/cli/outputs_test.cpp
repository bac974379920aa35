#include <gmock/gmock.h>

#include <map>

#include "cli/run_program.hpp"

namespace sgdcheck::cli {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

TEST(Outputs, WritesBothReportsBesideTheTable) {
  const ScratchFolder folder;
  const Outcome outcome = run_program(
      {"audit", "pl/step-bound", "--json", folder.path("a.json"), "--junit", folder.path("a.xml")});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("all as expected"));
  EXPECT_THAT(folder.read("a.json"), HasSubstr(R"("verdict": "proved")"));
  EXPECT_THAT(folder.read("a.xml"), HasSubstr(R"(<testcase name="pl/step-bound")"));
  EXPECT_THAT(folder.names(), UnorderedElementsAre("a.json", "a.xml"));
}

TEST(Outputs, KeepsAnExistingReportWhenTheRunFails) {
  const ScratchFolder folder;
  const std::string report = folder.write("a.json", "earlier");
  EXPECT_EQ(run_program({"audit", "--json", report, "--seed", "x"}).status, 2);
  const Outcome outcome = run_program({"audit", "--json", report, "--junit", folder.path("no/a")});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, HasSubstr("no/a': No such file or directory"));
  EXPECT_EQ(folder.read("a.json"), "earlier");
  EXPECT_THAT(folder.names(), UnorderedElementsAre("a.json"));
}

TEST(Outputs, NeverReplaceAnInput) {
  const ScratchFolder folder;
  const std::map<std::string, std::string> inputs{
      {"a.toml", "[[claim]]\nname = 'a'\nholds = '1 < 2'\n"},
      {"b.txt", "[[claim]]\nname = 'b'\nholds = '1 < 2'\n"},
      {"fit", "loss = '(a - y)^2'\n[variables]\na = [0, 1]\n[data]\nfile = 'y.csv'\n"},
      {"y.csv", "y\n1\n2\n"}};
  for (const auto& [name, text] : inputs) {
    folder.write(name, text);
  }
  for (const char* call : {"check --junit a.toml b.txt", "check b.txt --json ./b.txt",
                           "minima fit --html y.csv", "simulate fit --output y.csv",
                           "simulate fit --output fit", "optimizer --json b.txt -- sh b.txt"}) {
    const Outcome outcome = run_in_folder(folder, call);
    EXPECT_EQ(outcome.status, 2) << call;
    EXPECT_THAT(outcome.err, HasSubstr("will not be written")) << call;
  }
  for (const auto& [name, text] : inputs) {
    EXPECT_EQ(folder.read(name), text);
  }
}

TEST(Outputs, RefusesAFolderAndTwoReportsInOnePlace) {
  const ScratchFolder folder;
  EXPECT_THAT(run_program({"audit", "--json", folder.path("")}).err, HasSubstr("Is a directory"));
  EXPECT_THAT(run_program({"audit", "--json", "-", "--junit", "-"}).err, HasSubstr("both"));
  EXPECT_THAT(run_program({"audit", "--json", folder.path("a"), "--junit", folder.path("./a")}).err,
              HasSubstr("both"));
}

}  // namespace
}  // namespace sgdcheck::cli
