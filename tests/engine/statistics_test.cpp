#include <cmath>
#include <random>

#include <gmock/gmock.h>

#include <sgdcheck/engine/evidence/samples.hpp>
#include <sgdcheck/engine/evidence/verify.hpp>

namespace sgdcheck {
namespace {

Samples normal_samples(std::size_t dimension, std::size_t size, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::normal_distribution<double> normal;
  Samples samples(dimension, size);
  for (std::size_t j = 0; j < dimension; ++j) {
    for (double& value : samples.coordinate(j)) {
      value = normal(random);
    }
  }
  return samples;
}

Result mean_is(const Real& target, std::size_t samples, double resolution) {
  return verify({.id = "test",
                 .evidence = Evidence::statistical,
                 .cases = 2,
                 .resolution = resolution,
                 .samples = samples,
                 .check = [&](Case& draw, Context& /*use*/) {
                   const Samples x = normal_samples(1, draw.samples(), draw.noise_seed());
                   return near(mean(x.coordinate(0)), target, 1);
                 }});
}

TEST(Statistics, SupportsATrueMeanAndRefutesAFalseOne) {
  EXPECT_EQ(mean_is(0, 4000, 0.1).verdict, Verdict::supported);
  const Result wrong = mean_is(ratio(1, 4), 4000, 0.1);
  EXPECT_EQ(wrong.verdict, Verdict::refuted);
  EXPECT_EQ(wrong.note, "confirmed on fresh noise");
}

TEST(Statistics, TooFewSamplesDoNotPass) {
  for (const Result& result : {mean_is(0, 0, 0.1), mean_is(0, 10, 10), mean_is(0, 1000, 0.001)}) {
    EXPECT_EQ(result.verdict, Verdict::inconclusive);
    EXPECT_THAT(result.note, testing::HasSubstr("too few samples"));
  }
}

TEST(Statistics, ANanSampleDoesNotPass) {
  const Claim claim{.id = "test",
                    .evidence = Evidence::statistical,
                    .cases = 1,
                    .check = [](Case& /*draw*/, Context& /*use*/) {
                      Samples x = normal_samples(1, 2000, 1);
                      x.coordinate(0)[7] = NAN;
                      return mean(x.coordinate(0)) <= 100;
                    }};
  EXPECT_EQ(verify(claim).verdict, Verdict::inconclusive);
}

TEST(Statistics, ProportionsHaveClopperPearsonIntervals) {
  const Interval none = confidence_interval(proportion(0, 20), 0.05);
  EXPECT_EQ(none.low, 0);
  EXPECT_NEAR(none.high, 1 - std::pow(0.025, 1.0 / 20), 1e-12);
}

TEST(Statistics, SecondMomentsSeeADirectionBetweenTheAxes) {
  // Whitening by the wrong correlation leaves both variances near 1.
  const Samples z =
      whitened(normal_samples(2, 200'000, 1), {0, 0}, {{1, ratio(1, 10)}, {ratio(1, 10), 1}});
  const SecondMoments moments = second_moments(z);
  EXPECT_NEAR(moments.least.value, 1 / 1.1, 0.015);
  EXPECT_NEAR(moments.greatest.value, 1 / 0.9, 0.015);
  EXPECT_NEAR(moments.greatest.standard_error, std::sqrt(2.0 / 200'000) / 0.9, 1e-4);
}

}  // namespace
}  // namespace sgdcheck
