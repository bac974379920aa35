#include <gmock/gmock.h>

#include "optimizers/minima_problems.hpp"

namespace sgdcheck::minima::problems {
namespace {

auto is_near(const std::vector<double>& expected, double tolerance) {
  return testing::Pointwise(testing::DoubleNear(tolerance), expected);
}

// A = diag(1, 2) and S = diag(1, 4), so Σ = diag(1/2, 1).
TEST(MinimaFindings, PredictTheSpreadOfTheChains) {
  const Findings findings = search(bowl().model);
  const Minimum& minimum = findings.minima.at(0);
  EXPECT_THAT(minimum.hessian, is_near({1, 0, 0, 2}, 1e-12));
  EXPECT_THAT(minimum.noise_covariance, is_near({1, 0, 0, 4}, 1e-9));
  EXPECT_THAT(minimum.chain_covariance, is_near({0.5, 0, 0, 1}, 1e-9));
  EXPECT_THAT(minimum.observed_covariance, is_near({0.5, 0, 0, 1}, 0.15));
  EXPECT_GT(minimum.arrived, findings.run.chains * 99 / 100);
  EXPECT_DOUBLE_EQ(minimum.mu, 1);
  EXPECT_DOUBLE_EQ(minimum.L, 2);
  EXPECT_EQ(minimum.share, 1);
  EXPECT_FALSE(minimum.vanishing_noise || minimum.ties_for_best || minimum.is_outside_box);
  EXPECT_NEAR(std::pow(1 - findings.largest_missed_share, findings.run.chains), 0.01, 1e-9);
}

TEST(MinimaFindings, FollowTheMethodAndTheDecay) {
  const RunRequest heavy{.method = Method::momentum, .momentum = 0.75, .chains = 50};
  EXPECT_THAT(search(bowl().model, 1, heavy).minima.at(0).chain_covariance,
              is_near({2, 0, 0, 4}, 1e-9));
  const RunRequest constant{.decay = 0, .chains = 50};
  EXPECT_TRUE(search(bowl().model, 1, constant).minima.at(0).chain_covariance.empty());
}

TEST(MinimaFindings, GiveTheStandardErrorOfAMean) {
  Model model = on_cube(1, 0, 4, [](const Vector& v) { return square(v[0] - v[2]); });
  model.data = curve(100, [](double t) { return t < 2 ? 1 : 3; });
  model.batch = 4;
  // 1/10, over 1 less the leverage, times Student's 2.02557 in place of 2 at 99 degrees of freedom.
  EXPECT_THAT(search(model, 1, {.chains = 50}).minima.at(0).standard_errors.values,
              is_near({0.1 / 0.99 * 2.02557 / 2}, 1e-6));
}

// The columns are so nearly collinear that the Hessian's condition is 1e11 even once it is
// balanced.
TEST(MinimaFindings, AreTheOneFitOfATrendInTimestampsOrYears) {
  const std::vector<Loss> fits{[](const Vector& v) {
                                 return square(v[0] + v[1] * (1'700'000'000 + 4000 * v[3]) - v[4]) +
                                        square(v[2]);
                               },
                               [](const Vector& v) {
                                 const Real year = 2000 + 6 * v[3];
                                 return square(v[0] + v[1] * year + v[2] * square(year) - v[4]);
                               }};
  for (const Loss& loss : fits) {
    Model model = on_cube(3, -10, 10, loss);
    model.data = curve(100, [](double t) { return 5 + t; });
    const Findings findings = search(model, 1, {.chains = 300, .steps = 300});
    ASSERT_EQ(findings.minima.size(), 1);
    EXPECT_EQ(findings.minima[0].flat_directions, 0);
    EXPECT_LT(findings.minima[0].risk, 1e-9);
  }
}

// f = x²/2 + 2y² and E‖D‖² = (x + 2y)², which is at most 4f.
TEST(MinimaFindings, GiveTheStepSizesWhereTheNoiseVanishes) {
  const Loss loss = [](const Vector& v) {
    return square(v[0]) / 2 + 2 * square(v[1]) + v[2] * square(v[0] + 2 * v[1]) / sqrt(Real(20));
  };
  const auto noise =
      search(on_cube(2, -1, 1, loss, 1), 1, {.chains = 50}).minima.at(0).vanishing_noise;
  ASSERT_TRUE(noise);
  const VanishingNoise found = noise.value_or(VanishingNoise{});
  EXPECT_NEAR(found.sigma, 4, 1e-6);
  EXPECT_NEAR(found.gamma_max, 1.0 / 3, 1e-6);
  EXPECT_NEAR(found.gamma_star, 2.0 / 7, 1e-6);
}

TEST(MinimaFindings, RankByRiskAndMarkTies) {
  const Findings tied = search(himmelblau().model, 1, {.chains = 200});
  EXPECT_EQ(std::ranges::count(tied.minima, true, &Minimum::ties_for_best), 4);
  const Findings ranked = search(four_wells().model, 1, {.chains = 200});
  EXPECT_EQ(std::ranges::count(ranked.minima, true, &Minimum::ties_for_best), 0);
  EXPECT_TRUE(std::ranges::is_sorted(ranked.minima, {}, &Minimum::risk));
  EXPECT_NEAR(ranked.minima.at(0).risk, 2.078976, 1e-6);
}

TEST(MinimaFindings, AreTheMixturesMeansAsPublished) {
  const Model model = himmelblau().model;
  const Findings findings =
      find_minima(model, choose_run(model, {.chains = 500}, 1), {.as_published = true});
  EXPECT_TRUE(are_exactly(findings, himmelblau().minima, 0.5));
  EXPECT_FALSE(are_exactly(findings, himmelblau().minima));
}

}  // namespace
}  // namespace sgdcheck::minima::problems
