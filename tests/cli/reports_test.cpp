#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <sgdcheck/cli/program/judging.hpp>
#include <sgdcheck/cli/reports/explanation.hpp>
#include <sgdcheck/cli/reports/json.hpp>
#include <sgdcheck/cli/reports/junit.hpp>
#include <sgdcheck/cli/reports/verdicts.hpp>
#include <sgdcheck/cli/terminal/text.hpp>

#include "cli/run_program.hpp"

namespace sgdcheck::cli {
namespace {

using testing::HasSubstr;
using testing::Not;

const Claim awkward{.id = "it's <a> & \"b\"\x01", .statement = "x < 1 ]]> \xFF"};
const Claim misprint{.id = "t/as-printed", .expected = Expectation::refuted};
const Claim bound{.id = "t/bound"};

Report mixed_report() {
  const Witness witness{
      {{"x", "3/2"}, {"y", "0"}}, "upper", {{"3/2", "<", "1", "-1/2", false}}, "search"};
  return {{.seed = 7, .deep = true, .false_alarm = 0.001},
          replay_by_audit("sgdcheck"),
          {{.claim = &awkward, .verdict = Verdict::refuted, .note = "shrunk", .witness = witness},
           {.claim = &misprint, .verdict = Verdict::refuted, .witness = witness},
           {.claim = &bound,
            .verdict = Verdict::supported,
            .cases = 100,
            .tightness = {{"main", 0.75, true, {{"x", "1"}}}, {"other", 2, false, {}}}}}};
}

TEST(VerdictsText, EndsWithWhatWasUnexpectedAndASummary) {
  const std::string text = verdicts_text(mixed_report());
  EXPECT_THAT(text, HasSubstr("as expected\n    x = 3/2, y = 0\n    upper: 3/2 < 1 is false\n"));
  EXPECT_THAT(text, HasSubstr("100  tightness 0.75\n"));
  const std::string ending = text.substr(text.find("refuted (expected: holds)"));
  for (const char* piece : {"x = 3/2, y = 0", "upper", "3/2 < 1 is false", "-1/2", "shrunk",
                            R"(sgdcheck audit 'it'\''s <a>)", "--seed 7 --deep --false-alarm 0.001",
                            "3 claims, 1 UNEXPECTED: 1 supported, 2 refuted."}) {
    EXPECT_THAT(ending, HasSubstr(piece));
  }
  EXPECT_THAT(text, Not(HasSubstr("\033")));
  EXPECT_THAT(verdicts_text(mixed_report(), {.coloured = true}), HasSubstr("\033[31mUNEXPECTED"));
}

TEST(ReportJson, GivesTheFirstPartsTightnessAtTheTop) {
  const Json claims = Json::parse(report_json(mixed_report())).at("claims");
  EXPECT_EQ(claims[0].at("counterexample").dump(), R"({"x":"3/2","y":"0"})");
  EXPECT_EQ(claims[0].at("failure").at("sides")[0].at("right"), "1");
  EXPECT_EQ(claims[2].at("tightness"), 0.75);
  EXPECT_FALSE(claims[2].contains("margin"));
  EXPECT_EQ(claims[2].at("inequalities")[1].at("margin"), 2);
}

TEST(ReportJunit, IsWellFormedAndKeepsTextAsText) {
  const std::string xml = report_junit(mixed_report());
  for (const char* forbidden : {"\x01", "&#01;", "\xFF", "]]>", "<a"}) {
    EXPECT_THAT(xml, Not(HasSubstr(forbidden)));
  }
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(xml.c_str()));
  const pugi::xml_node suite = document.child("testsuites").child("testsuite");
  EXPECT_EQ(suite.attribute("tests").as_int(), 3);
  EXPECT_EQ(suite.attribute("failures").as_int(), 1);
  EXPECT_EQ(suite.select_nodes("testcase/failure").size(), 1U);
  EXPECT_STREQ(suite.first_child().attribute("name").value(), "it's <a> & \"b\"\uFFFD");
  EXPECT_THAT(suite.first_child().child_value("failure"), HasSubstr("x < 1 ]]>"));
}

TEST(Judging, GivesStatusOneAndStillReportsWhenAVerdictIsUnexpected) {
  const Claim wrong{.id = "t/wrong",
                    .check = [](Case& draw, Context&) { return draw.positive("x") < 1; }};
  const ScratchFolder folder;
  const Arguments arguments{"sgdcheck", {{"--junit", {folder.path("a.xml")}}}};
  EXPECT_EQ(judge_and_report({&wrong}, arguments, replay_by_audit("sgdcheck")), Status::unexpected);
  EXPECT_THAT(folder.read("a.xml"), HasSubstr("sgdcheck audit t/wrong --seed 1"));
}

TEST(Text, ShortensOnlyLongFractions) {
  EXPECT_EQ(shortened("-1" + std::string(3000, '0') + "/3" + std::string(3002, '0')),
            "~-0.003333333333");
  EXPECT_EQ(shortened("1/3"), "1/3");
}

TEST(Text, WrapsByCharactersAndNeverSplitsAPiece) {
  EXPECT_THAT(wrap("γ ≤ μ  and more", 5), testing::ElementsAre("γ ≤ μ", "and", "more"));
  EXPECT_THAT(fill_lines({"x = 1/3,", "y = 2"}, 4), testing::ElementsAre("x = 1/3,", "y = 2"));
}

}  // namespace
}  // namespace sgdcheck::cli
