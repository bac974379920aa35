#include <sgdcheck/engine/conjecture/conjecture.hpp>

#include <gmock/gmock.h>

#include <sgdcheck/engine/evidence/verify.hpp>

namespace sgdcheck {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using OfX = std::function<Statement(const Real&)>;

Result verified(const Conjecture& conjecture) {
  return verify(with_conjecture({.id = "test"}, conjecture));
}

Result for_x(const OfX& given, const OfX& conclusion) {
  return verified({.reals = {"x"},
                   .given = {[&](const Vector& v) { return given(v[0]); }},
                   .holds = [&](const Vector& v) { return conclusion(v[0]); }});
}

Statement positive(const Real& x) { return x > 0; }
Real decimal(const char* text) { return Real::parse(text); }
std::string first_value(const Result& result) {
  return result.witness.value_or(Witness{}).values.at(0).value;
}

TEST(Conjecture, TranscendentalTruthsAreSupportedAndNeverProved) {
  for (const OfX& truth : std::vector<OfX>{[](const Real& x) { return exp(x) >= 1 + x; },
                                           [](const Real& x) { return 1 + exp(-x) > 1; },
                                           [](const Real& x) { return exp(-x) != 0; },
                                           [](const Real& x) { return exp(log(x)) == x; }}) {
    const Result result = for_x(positive, truth);
    EXPECT_EQ(result.verdict, Verdict::supported) << result.note;
    EXPECT_THAT(result.note, HasSubstr("search took over"));
  }
}

TEST(Conjecture, SearchFindsNarrowAndDistantViolations) {
  for (const OfX& falsehood : std::vector<OfX>{
           [](const Real& x) { return x * log(x) >= decimal("-0.36787944117144232159"); },
           [](const Real& x) { return log(x) < 100; },
           [](const Real& x) { return exp(x) != 3 + x; },
           [](const Real& x) {
             return iff(exp(x) < 2, x < decimal("0.693147180559945309417232"));
           }}) {
    EXPECT_EQ(for_x(positive, falsehood).verdict, Verdict::refuted);
  }
}

TEST(Conjecture, ReachesPinnedAndThinHypotheses) {
  for (const OfX& given : std::vector<OfX>{
           [](const Real& x) { return exp(x) == 3 + x && x > 0; },
           [](const Real& x) { return abs(exp(x) - 3 - x) < decimal("1e-12") && x > 0; }}) {
    EXPECT_EQ(for_x(given, [](const Real& x) { return x < decimal("1.51"); }).verdict,
              Verdict::supported);
    EXPECT_EQ(for_x(given, [](const Real& x) { return x < decimal("1.5"); }).verdict,
              Verdict::refuted);
  }
}

TEST(Conjecture, SlidesAlongACurveAndFindsOneLargeInteger) {
  EXPECT_EQ(
      verified({.reals = {"x", "y"},
                .given = {[](const Vector& v) { return squared_norm(v) == 1; }},
                .holds = [](const Vector& v) { return exp(v[0] + v[1]) <= decimal("4.113"); }})
          .verdict,
      Verdict::refuted);
  EXPECT_EQ(first_value(verified(
                {.integers = {"n"},
                 .holds = [](const Vector& v) { return v[0] * square(v[0]) != 1'879'080'904; }})),
            "1234");
}

TEST(Conjecture, ReportsAnIrrationalPole) {
  const Result algebraic =
      for_x(positive, [](const Real& x) { return square(1 / (x * x - 2)) > 0; });
  EXPECT_EQ(algebraic.verdict, Verdict::inconclusive);
  EXPECT_THAT(first_value(algebraic), HasSubstr("root of x^2 - 2"));
  const Result transcendental =
      for_x(positive, [](const Real& x) { return square(1 / (exp(x) - 2)) >= 0; });
  EXPECT_EQ(transcendental.verdict, Verdict::inconclusive);
  EXPECT_THAT(first_value(transcendental), StartsWith("0.693147"));
}

TEST(Conjecture, SeesAContradictionBesideExp) {
  EXPECT_TRUE(
      for_x([](const Real& x) { return x > 1 && exp(x) > 2 && x < 0; }, positive).is_contradictory);
}

TEST(Conjecture, SaysWhichWayAnEquivalenceHolds) {
  const Result result = for_x([](const Real& x) { return x != 0; },
                              [](const Real& x) { return iff(x > 1, x * x > 1); });
  EXPECT_EQ(result.note, "left to right is proved, and right to left is refuted");
}

TEST(Conjecture, ProvesEachValueOfBoundedIntegersAndOnlySearchesUnboundedOnes) {
  const auto bernoulli = [](const Conjecture::Formula& integers) {
    return verified(
               {.reals = {"x"},
                .integers = {"k", "n"},
                .given = {integers, [](const Vector& v) { return v[0] >= -1; }},
                .holds = [](const Vector& v) { return pow(1 + v[0], v[1]) >= 1 + v[1] * v[0]; }})
        .verdict;
  };
  EXPECT_EQ(bernoulli([](const Vector& v) { return 0 <= v[1] && v[1] <= v[2] && v[2] < 4; }),
            Verdict::proved);
  EXPECT_EQ(bernoulli([](const Vector& v) { return 0 <= v[1] && v[1] <= v[2]; }),
            Verdict::supported);
}

TEST(Conjecture, SupportsAnIrrationalIdentityToStatedDigitsAndNoInequalityByTies) {
  const Result identity = for_x(positive, [](const Real& x) { return exp(log(x)) == x; });
  EXPECT_GT(identity.digits.value_or(0), 1000);
  const Result inequality = for_x(positive, [](const Real& x) { return exp(log(x)) <= x; });
  EXPECT_EQ(inequality.verdict, Verdict::inconclusive);
  EXPECT_THAT(inequality.note, HasSubstr("undecided"));
  EXPECT_EQ(
      for_x(positive, [](const Real& x) { return exp(log(x)) == x + decimal("1e-900"); }).verdict,
      Verdict::refuted);
}

TEST(Conjecture, TakesNoJumpAndNoNearMissForARoot) {
  for (const OfX& never : std::vector<OfX>{
           [](const Real& x) { return select(exp(x) < 2, x - 1, x) == 0; },
           [](const Real& x) { return square(exp(x) - 2) + exp(Real(-100'000)) == 0; }}) {
    EXPECT_EQ(for_x(never, [](const Real& x) { return x > 5; }).verdict, Verdict::inconclusive);
  }
}

TEST(Conjecture, RefutesWhereAnEqualityPinsAnIrrationalValue) {
  const auto with_bound = [](const char* bound) {
    return verified({.reals = {"x", "y"},
                     .given = {[](const Vector& v) { return 0 < v[0] && v[0] <= 1; },
                               [](const Vector& v) { return v[1] == exp(v[0]); }},
                     .holds = [=](const Vector& v) { return v[1] < decimal(bound); }})
        .verdict;
  };
  EXPECT_EQ(with_bound("2.718"), Verdict::refuted);
  EXPECT_EQ(with_bound("2.719"), Verdict::supported);
}

}  // namespace
}  // namespace sgdcheck
