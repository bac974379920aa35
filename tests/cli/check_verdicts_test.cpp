#include <fmt/format.h>
#include <gmock/gmock.h>

#include "cli/check_support.hpp"
#include "source_tree.hpp"

namespace sgdcheck::cli {
namespace {

using nlohmann::json;
using testing::AnyOf;
using testing::HasSubstr;

json result(const std::string& given, const std::string& holds) {
  return first_result(claim_on_x(given, holds));
}

json verdict(const std::string& given, const std::string& holds) {
  return result(given, holds).at("verdict");
}

TEST(Check, GivesEveryExampleItsExpectedVerdict) {
  std::vector<std::string> arguments{"check"};
  for (const auto& file : std::filesystem::directory_iterator(source_path("examples/claims"))) {
    arguments.push_back(file.path());
  }
  ASSERT_GE(arguments.size(), 6);
  const Outcome outcome = run_program(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

TEST(Check, RefutesAClaimThatIsFalseAtOneIrrationalPoint) {
  EXPECT_EQ(verdict("x > 0", "(x^2 - 2)^2 > 0"), "refuted");
  EXPECT_EQ(verdict("x > 0", "(x^2 - 2)^2 >= 0"), "proved");
}

TEST(Check, RefutesAClaimThatIsFalseOnlyFarOut) {
  EXPECT_EQ(verdict("x > 0", "x^2 <= 1e12*x"), "refuted");
  EXPECT_EQ(verdict("x > 1", "log(x) <= 28"), "refuted");
}

TEST(Check, RefutesAClaimThatIsFalseByATinyAmount) {
  EXPECT_EQ(verdict("x > 0", "x + 3/x >= 2*sqrt(3) + 1e-30"), "refuted");
  EXPECT_EQ(verdict("x >= 0", "exp(x) >= 1 + x + 1e-30"), "refuted");
}

TEST(Check, SaysWhichDirectionOfAnEquivalenceHolds) {
  const json forward = result("x != 0", "x > 1 <=> x^2 > 1");
  const json backward = result("x != 0", "x^2 > 1 <=> x > 1");
  EXPECT_EQ(forward.at("verdict"), "refuted");
  EXPECT_NE(forward.at("note"), backward.at("note"));
  const Outcome expected =
      check_text(claim_on_x("x != 0", "x > 1 <=> x^2 > 1") + "expect = \"refuted\"");
  EXPECT_THAT(expected.out, HasSubstr(forward.at("note").get<std::string>().substr(0, 20)));
}

TEST(Check, GivesThePointWhereAClaimIsUndefined) {
  const json undefined = result("x > 0", "1/(7*x - 3)^2 > 0");
  EXPECT_EQ(undefined.at("verdict"), "inconclusive");
  EXPECT_EQ(undefined.at("point").at("x"), "3/7");
  EXPECT_EQ(verdict("x < 1", "sqrt(x) < 1"), "inconclusive");
}

TEST(Check, DoesNotPassAStrictInequalityWhoseSidesMeet) {
  EXPECT_EQ(result("0 <= x <= 1", "exp(x) < exp(1)").at("point").at("x"), "1");
  EXPECT_EQ(result("0 < x < 1", "-x*log(x) - (1 - x)*log(1 - x) < log(2)").at("point").at("x"),
            "1/2");
  EXPECT_EQ(verdict("x > 0", "log(x) < x/exp(1)"), "inconclusive");
  EXPECT_EQ(verdict("x > 0", "log(x) <= x/exp(1)"), "supported");
}

TEST(Check, SupportsAStrictInequalityWhoseMarginIsLostInRounding) {
  EXPECT_EQ(verdict("x > 0", "tanh(x) < 1"), "supported");
  EXPECT_EQ(verdict("x > 0", "log(1 + exp(x)) > x"), "supported");
  EXPECT_EQ(verdict("x > 1", "log(x) > 3*(x^2 - 1)/(x^2 + 4*x + 1)"), "supported");
}

TEST(Check, DoesNotTakeAnOverflowForUndefined) {
  EXPECT_EQ(verdict("x > 0", "exp(x)/(1 + exp(x)) <= 1"), "supported");
}

TEST(Check, SaysWhenItIsAHypothesisThatIsUndefined) {
  EXPECT_THAT(result("1/x > 1", "x < 1").at("note").get<std::string>(),
              HasSubstr("a hypothesis is undefined"));
}

TEST(Check, DoesNotPassARangeThatItCannotUnroll) {
  const auto decay = [](const std::string& range) {
    return first_result(R"x(define."v(n)" = "if(n = 0, 1, 0.999*v(n - 1))")x"
                        "\n" +
                        claim_on_x("x = 0.3 and " + range, "v(n) >= x") + "integers = [\"n\"]");
  };
  EXPECT_THAT(decay("0 <= n <= 5000").at("note").get<std::string>(),
              HasSubstr("too long to write out"));
  EXPECT_LT(decay("0 <= n").at("figures").at("largest n judged"), 1204);
}

TEST(Check, GuardsFromLeftToRight) {
  EXPECT_EQ(verdict("x < 1", "x < 0 or sqrt(x) < 1"), "proved");
  EXPECT_EQ(verdict("x < 1", "sqrt(x) < 1 or x < 0"), "inconclusive");
  EXPECT_EQ(verdict("x < 1", "if(x = 0, 1, x/x) = 1"), "proved");
  EXPECT_EQ(verdict(R"(x != 0", "1/x > 1)", "x < 1"), "proved");
}

TEST(Check, SearchesUnderPinnedAndThinHypotheses) {
  EXPECT_EQ(verdict("x = 7/3", "exp(x) > 10.3"), "supported");
  EXPECT_EQ(verdict("x = 7/3", "exp(x) > 10.4"), "refuted");
  EXPECT_EQ(verdict("5 < x < 5 + 1e-9", "exp(x) > exp(5)"), "supported");
  EXPECT_EQ(verdict("5 < x < 5 + 1e-9", "exp(x) < exp(5 + 9e-10)"), "refuted");
  EXPECT_EQ(verdict("10 < exp(x) < 10.000001", "x < 2.31"), "supported");
  EXPECT_EQ(verdict("10 < exp(x) < 10.000001", "x < 2.3"), "refuted");
}

TEST(Check, UnrollsTheFirstTwentyIterates) {
  const auto iterates = [](const std::string& holds) {
    return first_result(R"x(define."y(n)" = "if(n = 0, 1, (1 - x)*y(n - 1))")x"
                        "\n" +
                        claim_on_x("0 < x < 1 and 0 <= n <= 20", holds) + "integers = [\"n\"]");
  };
  EXPECT_EQ(iterates("y(n) >= 1 - n*x").at("verdict"), "proved");
  EXPECT_EQ(iterates("x = 1/2 => y(n) > 1e-6").at("counterexample").at("n"), "20");
}

TEST(Check, EndsAHardPolynomialClaim) {
  const json hard = first_result(R"([[claim]]
name = "Shapiro"
reals = ["a", "b", "c", "d", "f", "g"]
given = "a > 0 and b > 0 and c > 0 and d > 0 and f > 0 and g > 0"
holds = "a/(b + c) + b/(c + d) + c/(d + f) + d/(f + g) + f/(g + a) + g/(a + b) >= 3"
)");
  EXPECT_THAT(hard.at("verdict").get<std::string>(), AnyOf("supported", "proved"));
  EXPECT_TRUE(hard.at("verdict") == "proved" || hard.contains("note"));
}

TEST(Check, ShowsHowTightABoundIsAndWhere) {
  const Outcome outcome = check_text(claim_on_x("0 < x <= 1", "x <= 2"));
  EXPECT_THAT(outcome.out, HasSubstr("tightness 0.5 at x = 1\n"));
}

TEST(Check, PassesSupportOnlyWhereItIsAskedTo) {
  const std::string claim = claim_on_x("1 <= x <= 2", "exp(x) > 1");
  EXPECT_EQ(check_text(claim).status, 1);
  const std::string note = first_result(claim).at("note");
  EXPECT_THAT(note, HasSubstr("x from 1 to 2"));
  EXPECT_THAT(note, HasSubstr(R"(expect = "holds")"));
  EXPECT_EQ(check_text(claim + "expect = \"holds\"").status, 0);
  EXPECT_EQ(check_text(claim + "expect = \"proved\"").status, 1);
}

TEST(Check, NamesTheSolverThatAProofTrusts) {
  EXPECT_THAT(result("x > 1", "x^2 > x").at("solver").get<std::string>(), HasSubstr("Z3 "));
}

TEST(Check, ConfirmsTheSolversPointAtAnySize) {
  EXPECT_EQ(verdict("x^2 = 1e4200 + x", "x < 0"), "refuted");
  EXPECT_EQ(verdict("x^2 = 2e-1200", "x < 0"), "refuted");
}

TEST(Check, TakesNoWideIntervalForALongNumber) {
  EXPECT_EQ(verdict("x > 1", "x < (1 - 1e-382)^5e380"), "refuted");
}

TEST(Check, EndsWhereExactRootsWouldTakeTooLong) {
  EXPECT_EQ(verdict("x = 20000", "3^x + sqrt(1/2) >= exp(x*log(3)) + sqrt(1/2)"), "inconclusive");
  EXPECT_EQ(verdict("(x - 1e400)^2 = 2", "x < 1e400"), "refuted");
}

TEST(Check, SettlesABranchOnEqualRootsByAlgebra) {
  EXPECT_EQ(verdict("x > 0", "if(sqrt(2)*sqrt(3) = sqrt(6), x, -x) > 0"), "proved");
  EXPECT_EQ(verdict("x > 0", "if(sqrt(2)*sqrt(3) < sqrt(6), x, -x) > 0"), "refuted");
  EXPECT_EQ(verdict("x > 0", "if(exp(log(3)) = 3, x, -x) > 0"), "inconclusive");
}

TEST(Check, DoesNotTrustOneOrderOfTheVariables) {
  std::vector<std::string> names{"m", "p", "q", "v"};
  do {
    for (const char* given : {"m > 0 and 1 + v^2 = p^2 and 1 + v^2 = q^2",
                              "1 + v^2 = p^2 and 1 + v^2 = q^2 and m > 0"}) {
      const std::string claim = fmt::format(
          "[[claim]]\nname = 'a'\nreals = ['{}']\ngiven = '{}'\nholds = '1 + m*q != m*p'",
          fmt::join(names, "', '"), given);
      EXPECT_EQ(first_result(claim).at("verdict"), "refuted") << claim;
    }
  } while (std::ranges::next_permutation(names).found);
}

}  // namespace
}  // namespace sgdcheck::cli
