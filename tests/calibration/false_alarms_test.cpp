#include <map>

#include <sgdcheck/engine/evidence/verify.hpp>

#include "calibration.hpp"

namespace sgdcheck::calibration {
namespace {

/// How often each verdict comes, when the claim's share of the budget is `level`.
std::map<Verdict, std::size_t> verdicts(const Noise& noise, double level,
                                        const std::function<Statement(const Samples&)>& statement) {
  const Claim claim{.id = "test",
                    .evidence = Evidence::statistical,
                    .cases = 1,
                    .resolution = 0.5,
                    .samples = least_asymptotic_samples,
                    .check = [&](Case& draw, Context& /*use*/) {
                      return statement(noise.samples(1, draw.samples(), draw.noise_seed()));
                    }};
  std::map<Verdict, std::size_t> counts;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const Result result = verify(claim, {.seed = seed, .false_alarm = level * false_alarm_shares});
    EXPECT_FALSE(result.note.starts_with("the check failed")) << result.note;
    ++counts[result.verdict];
  }
  return counts;
}

auto mean_is(const Real& target) {
  return [=](const Samples& x) { return near(mean(x.coordinate(0)), target, 1); };
}

auto second_moment_is(const Real& target) {
  return [=](const Samples& x) { return near(second_moments(x).least, target, 1); };
}

/// The least shift makes such a claim true or false, so both decisions have to be rare.
/// Nearly every seed takes all four looks, so each test affords one level.
void expect_undecided(const std::string& name, const Noise& noise, double level,
                      const std::function<Statement(const Samples&)>& statement) {
  auto counts = verdicts(noise, level, statement);
  expect_rare(name + " at the edge, refuted", counts[Verdict::refuted], level);
  expect_rare(name + " at the edge, supported", counts[Verdict::supported], level);
}

TEST(FalseAlarms, AreRareForATrueClaim) {
  for (const Noise& noise : {normal(), exponential(), heavy_tailed()}) {
    for (const double level : levels) {
      auto counts = verdicts(
          noise, level, [](const Samples& x) { return mean_is(0)(x) && second_moment_is(1)(x); });
      expect_rare("true claim, " + noise.name + ", not supported",
                  seeds - counts[Verdict::supported], level);
    }
  }
}

// The truth is at the upper edge. Samples that lack the tail are low and look too certain, so they
// would support the claim. At the lower edge, in the next test, they would refute it.
TEST(FalseAlarms, AreRareForAMeanAtTheEdgeOfItsBand) {
  expect_undecided("exponential mean", exponential(), levels.back(), mean_is(ratio(-1, 2)));
}

TEST(FalseAlarms, AreRareForASecondMomentAtTheEdgeOfItsBand) {
  expect_undecided("heavy-tailed second moment", heavy_tailed(), levels.front(),
                   second_moment_is(ratio(3, 2)));
}

TEST(FalseAlarms, DoNotCostTheRefutationOfAWrongClaim) {
  for (const Noise& noise : {normal(), exponential(), heavy_tailed()}) {
    auto counts = verdicts(noise, levels.back(), mean_is(ratio(3, 4)));
    expect_rare("wrong claim, " + noise.name + ", not refuted", seeds - counts[Verdict::refuted],
                levels.back());
  }
}

}  // namespace
}  // namespace sgdcheck::calibration
