// What must not pass, and what a refutation looks like.
#include <gmock/gmock.h>

#include <sgdcheck/engine/evidence/verify.hpp>

namespace sgdcheck {
namespace {

using testing::HasSubstr;

/// The claim is gone afterwards, so the result's pointer to it must not be used.
Result verified(Evidence evidence, const Check& check, std::size_t cases = 100) {
  return verify({.id = "test", .evidence = evidence, .cases = cases, .check = check});
}

class Deterministic : public testing::TestWithParam<Evidence> {};
INSTANTIATE_TEST_SUITE_P(Evidence, Deterministic,
                         testing::Values(Evidence::solver, Evidence::exact, Evidence::numeric),
                         [](const auto& test) { return to_string(test.param); });

TEST_P(Deterministic, ATrueClaimPassesAndItsTightnessIsClimbed) {
  const Result result = verified(GetParam(), [](Case& draw, Context& /*use*/) {
    const Real x = draw.positive("x");
    const Real y = draw.positive("y");
    return 2 * 317 * x * y <= square(317 * x) + square(y);
  });
  EXPECT_EQ(result.verdict, GetParam() == Evidence::solver ? Verdict::proved : Verdict::supported);
  EXPECT_GT(result.tightness.at(0).value, 0.999);
}

TEST_P(Deterministic, AFalseClaimIsRefutedByAShortCase) {
  const Result result = verified(GetParam(), [](Case& draw, Context& /*use*/) {
    const Real x = draw.positive("x");
    return (x * x <= x).named("squares are small");
  });
  ASSERT_EQ(result.verdict, Verdict::refuted);
  const Witness witness = result.witness.value_or(Witness{});
  EXPECT_EQ(witness.values.at(0).value, "2");
  EXPECT_EQ(witness.part, "squares are small");
  EXPECT_EQ(witness.sides.at(0).left, "4");
}

TEST_P(Deterministic, ANanDoesNotPass) {
  const Result result = verified(GetParam(), [](Case& draw, Context& /*use*/) {
    const Real x = draw.real("x", closed(0, 1));
    return !(square(x) / x > 1);
  });
  EXPECT_EQ(result.verdict, Verdict::inconclusive);
  EXPECT_EQ(result.witness.value_or(Witness{}).values.at(0).value, "0");
}

TEST_P(Deterministic, ContradictoryHypothesesDoNotPass) {
  const Result result = verified(GetParam(), [](Case& draw, Context& /*use*/) {
    const Real x = draw.positive("x");
    draw.given(x < 0);
    return x > 0;
  });
  EXPECT_EQ(result.verdict, Verdict::inconclusive);
  EXPECT_THAT(result.note, HasSubstr("hypotheses"));
}

TEST_P(Deterministic, APremiseThatNothingMeetsDoesNotPass) {
  const Result result = verified(GetParam(), [](Case& draw, Context& /*use*/) {
    const Real x = draw.positive("x");
    return x > 0 && implies(x < 0, x == 1).named("idle");
  });
  EXPECT_EQ(result.verdict, Verdict::inconclusive);
  EXPECT_THAT(result.note, HasSubstr("premise"));
}

TEST_P(Deterministic, AnEmptyStatementDoesNotPass) {
  EXPECT_EQ(verified(GetParam(), [](Case&, Context&) { return all_of({}); }).verdict,
            Verdict::inconclusive);
}

TEST(Verdicts, ZeroCasesDoNotPass) {
  for (const Evidence evidence : {Evidence::exact, Evidence::numeric, Evidence::statistical}) {
    EXPECT_EQ(verified(
                  evidence, [](Case&, Context&) { return fact(true); }, 0)
                  .verdict,
              Verdict::inconclusive);
  }
}

TEST(Verdicts, ARequiredCaseThatNeverComesDoesNotPass) {
  const Result result = verified(Evidence::exact, [](Case& draw, Context& /*use*/) {
    const Real x = draw.positive("x");
    draw.must_see("negative x", x < 0);
    return x > 0;
  });
  EXPECT_EQ(result.verdict, Verdict::inconclusive);
  EXPECT_THAT(result.note, HasSubstr("negative x"));
}

TEST(Verdicts, AnExactClaimMayNotCompareRoundedNumbers) {
  const auto check = [](Case& draw, Context& /*use*/) {
    return exp(draw.real("x", open(0, 1))) > 1;
  };
  EXPECT_EQ(verified(Evidence::exact, check).verdict, Verdict::inconclusive);
  EXPECT_EQ(verified(Evidence::numeric, check).verdict, Verdict::supported);
}

TEST(Verdicts, RoundingNeitherRefutesNorHides) {
  const auto off_by = [](const Real& offset) {
    return verified(Evidence::numeric,
                    [offset](Case& draw, Context& /*use*/) {
                      const Real x = draw.real("x", open(0, 1));
                      const Real big = Real::parse("1e20");
                      return (x + big) - big == x + offset;
                    })
        .verdict;
  };
  EXPECT_EQ(off_by(0), Verdict::supported);
  EXPECT_EQ(off_by(ratio(1, 1000)), Verdict::refuted);
}

TEST(Verdicts, ATieIsNeverHeld) {
  const auto verdict = [](Statement (*relation)(const Real&, const Real&)) {
    return verified(Evidence::numeric,
                    [=](Case& draw, Context& /*use*/) {
                      const Real x = draw.real("x", open(0, 1));
                      return relation(x + exp(x - 100'000), x);
                    })
        .verdict;
  };
  EXPECT_EQ(verdict(operator<=), Verdict::inconclusive);
  EXPECT_EQ(verdict(operator>), Verdict::inconclusive);
}

TEST(Verdicts, TheSolverFindsWhatSamplingCannot) {
  const auto witness_for = [](const std::function<Statement(const Real&)>& statement) {
    return verified(Evidence::solver,
                    [&](Case& draw, Context& /*use*/) { return statement(draw.positive("x")); })
        .witness.value_or(Witness{});
  };
  const Witness irrational = witness_for([](const Real& x) { return x * x != 2; });
  EXPECT_EQ(irrational.found_by, "solver");
  EXPECT_THAT(irrational.values.at(0).value, HasSubstr("root of x^2 - 2 in ["));
  EXPECT_EQ(witness_for([](const Real& x) { return x < Real::parse("1e15"); }).values.at(0).value,
            "1000000000000000");
  const Witness pole =
      witness_for([](const Real& x) { return 0 * (1 / (x - ratio(1234, 577))) == 0; });
  EXPECT_EQ(pole.values.at(0).value, "1234/577");
}

TEST(Verdicts, AKnownCaseCatchesWhatTheSearchMisses) {
  const Claim claim{.id = "test",
                    .known_cases = {{{"x", "1234/577"}, {"side", "right"}}},
                    .check = [](Case& draw, Context& /*use*/) {
                      const bool is_right = draw.pick("side", {"left", "right"}) == 1;
                      return draw.positive("x") != ratio(1234, 577) || fact(!is_right);
                    }};
  EXPECT_EQ(verify(claim).witness.value_or(Witness{}).found_by, "known case");
}

}  // namespace
}  // namespace sgdcheck
