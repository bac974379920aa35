#include <gmock/gmock.h>
#include <pugixml.hpp>

#include <regex>

#include "cli/check_support.hpp"

namespace sgdcheck::cli {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string good = claim_on_x("x > 0", "x + 1 > 1");

std::string named(const std::string& name, std::string claim) {
  return claim.replace(claim.find("\"a\""), 3, "'''" + name + "'''");
}

void expect_refused(const std::string& text, const std::string& place, const std::string& cause) {
  const Outcome outcome = check_text(text);
  EXPECT_EQ(outcome.status, 2) << text;
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, HasSubstr("claims.toml:" + place));
  EXPECT_THAT(outcome.err, HasSubstr(cause));
}

TEST(CheckInput, PlacesAFaultInAFormula) {
  expect_refused(claim_on_x("x > 0", "sqr(x) > 0"), "5:10:", "sqrt");
  expect_refused(claim_on_x("x > 0", "x < 2x"), "5:1", "2*x");
  expect_refused(claim_on_x("(x > 0", "x > 0"), "4:", ")");
  expect_refused(claim_on_x("x > 0", "x ≥ −y"),
                 "5:15:", "\"x ≥ −y\"\n" + std::string(16, ' ') + "^");
  expect_refused(claim_on_x("x > 0", "x \\u2265 y"), "5:19:", "y");
  expect_refused(claim_on_x("x > 0", "\"\"\r\nx > \\\r\n  1 +\r\n y\"\""), "8:2:", "y");
  expect_refused("[define]\nunused = \"1 + zz\"\n" + good, "2:15:", "zz");
  expect_refused(claim_on_x("x > 0", "x < 9^9^9^9"), "5:", "^");
}

TEST(CheckInput, RefusesADefinitionThatNeverEnds) {
  expect_refused("[define]\nm = \"m + 1\"\n" + claim_on_x("x > 0", "m > 0"), "", "m");
  const auto recursion = [](const std::string& next, const std::string& given) {
    return "[define]\n\"y(n)\" = \"if(n = 0, 1, x*y(" + next + "))\"\n" +
           claim_on_x(given, "y(n) > 0") + "integers = [\"n\"]\n";
  };
  expect_refused(recursion("n + 1", R"(x > 0", "0 <= n <= 5)"), "", "n = 1");
  expect_refused(recursion("n + 1", "x > 0 and 0 <= n <= 5"), "", "n = 1");
  expect_refused(recursion("n - 1", R"(x > 0", "n <= 5)"), "", "n = -1");
  EXPECT_EQ(check_text(recursion("n - 1", R"(x > 0", "0 <= n <= 5)")).status, 0);
}

TEST(CheckInput, NamesTheCauseOfAFaultInTheLayout) {
  expect_refused(good + "expcet = \"proved\"", "6:1:", "Did you mean 'expect'?");
  expect_refused(good + "expect = \"true\"", "6:10:", "\"proved\"");
  expect_refused(good + "integers = [\"x\"]", "6:13:", "twice");
  expect_refused(good + "integers = \"m, n\"", "6:12:", "own quotes");
  expect_refused(good + good, "7:8:", "claims.toml:1");
  expect_refused("# nothing\n", "1", "no claims");
  expect_refused("[[claim]]\nname = \"a\"", "1:1:", "'holds' is missing");
  expect_refused("[[claims]]\nname = \"a\"", "1:3:", "Did you mean 'claim'?");
  expect_refused("[claim]\nname = \"a\"", "1:2:", "[[claim]]");
  expect_refused("[claim]\nname = \"a\"\n[claim]\n", "3:", "[[double brackets]]");
  expect_refused("[define]\nq(l) = \"l\"\n" + good, "2:2:", "\"q(l)\" =");
  expect_refused("[define]\nρ = \"1\"\n" + good, "2:1:", "\"ρ\" =");
  expect_refused(good + "expect = “proved”", "6:10:", "typographic quotes");
  expect_refused(good + "expect\u00A0= \"proved\"", "6:7:", "no-break space");
  expect_refused(good + "# caf\xE9\n", "6:", "UTF-8");
}

TEST(CheckInput, RefusesWhatIsPastItsLimits) {
  expect_refused(std::string(1'000'001, '\n'), "", "1000000 bytes");
  expect_refused(good + std::string(20'001, '#'), "6:", "20000 bytes");
  std::string many;
  for (int i = 0; i <= 1000; ++i) {
    many += named(std::to_string(i), good);
  }
  expect_refused(many, "5001:", "1000 claims");
}

TEST(CheckInput, RefusesANameFromAnEarlierFileAndAMissingFile) {
  const ScratchFolder folder;
  const Outcome outcome =
      run_program({"check", folder.write("1.toml", good), folder.write("2.toml", good)});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, testing::ContainsRegex("2.toml:2:8: .*1.toml:1"));
  EXPECT_THAT(run_program({"check", folder.path("3.toml")}).err, HasSubstr("No such file"));
  EXPECT_THAT(run_program({"check", folder.path("")}).err, HasSubstr("Is a directory"));
}

TEST(CheckInput, CallsContradictoryHypothesesAnErrorAndStillJudgesTheRest) {
  const Outcome outcome = check_text(good + named("b", claim_on_x("x^2 < 0", "x > 0")));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, testing::ContainsRegex("\na +proved"));
  EXPECT_THAT(outcome.err, HasSubstr("claims.toml:6: nothing meets the hypotheses of 'b'"));
}

TEST(CheckInput, ReadsAPastedFileFromWindowsAsAPlainOne) {
  const auto plain = first_result(R"x([define]
"q(lambda)" = "1 - gamma*lambda"
c = "1/10 + 1e-22"
[[claim]]
name = "a"
reals = ["gamma"]
given = ["gamma = c"]
holds = "q(2) >= 1"
)x");
  const auto pasted = first_result("\uFEFF" + std::regex_replace(R"x([define]
"q(λ)" = "1 − γ·λ"
c = 0.100_000_000_000_000_000_000_1
[[claim]]
name = "a"
reals = "γ"
given = "γ = c"
holds = "q(2) ≥ 1"
)x",
                                                                 std::regex("\n"), "\r\n"));
  EXPECT_EQ(pasted.at("verdict"), "refuted");
  EXPECT_EQ(pasted.at("counterexample"), plain.at("counterexample"));
}

TEST(CheckInput, SelectsByNameAndKeepsANameAsText) {
  const std::string name = "[it's <b>, $(x) & \"y\"]";
  const std::string text = good + named(name, claim_on_x("x > 0", "x > 1"));
  EXPECT_EQ(check_text(text, {"--only", "a"}).status, 0);
  EXPECT_THAT(check_text(text, {"--only", "a", "--only", name}).out, HasSubstr("2 claims"));
  EXPECT_EQ(check_text(text, {"--only", "z"}).status, 2);

  const Outcome outcome = check_text(text, {"--only", name, "--junit", "-"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr(R"(--only '[it'\''s <b>, $(x) & "y"]' --seed 1)"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("<b>")));
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(outcome.out.c_str()));
  EXPECT_EQ(document.select_node("//testcase").node().attribute("name").value(), name);
}

}  // namespace
}  // namespace sgdcheck::cli
