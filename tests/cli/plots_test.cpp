#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include <sgdcheck/cli/plots/end_points.hpp>
#include <sgdcheck/cli/plots/rates.hpp>
#include <sgdcheck/cli/plots/spread.hpp>
#include <sgdcheck/cli/reports/plots.hpp>

namespace sgdcheck::cli {
namespace {

PlanePoints series(const Plot& plot, const std::string& label) {
  const auto found = std::ranges::find(plot.series, label, &Series::label);
  return plot.series.at(static_cast<std::size_t>(found - plot.series.begin())).points;
}

TEST(Plots, AnEllipseLiesAtTheQuantileOfChiSquared) {
  const PlanePoints curve = ellipse({{1, -2}, 2, 1, 3}, 0.95);
  ASSERT_GT(curve.size(), 20U);
  EXPECT_EQ(curve.front(), curve.back());
  for (const auto& [x, y] : curve) {
    const double u = x - 1;
    const double v = y + 2;
    EXPECT_NEAR((3 * u * u - 2 * u * v + 2 * v * v) / 5, 5.991465, 1e-6);
  }
}

TEST(Plots, QuantilesPairOrderStatisticsWithTheNormalLaw) {
  const auto pairs = normal_quantiles({60, 10, 40, 30, 20, 50}, 2);
  ASSERT_EQ(pairs.size(), 2U);
  EXPECT_EQ(pairs[0].observed, 20);
  EXPECT_EQ(pairs[1].observed, 50);
  EXPECT_NEAR(pairs[0].normal, -0.674490, 1e-6);
  EXPECT_NEAR(pairs[1].normal, 0.674490, 1e-6);
  // The standard error of a quartile is 1.3626/√n.
  EXPECT_NEAR(pairs[1].error, 1.3626 / std::sqrt(6), 1e-4);
}

TEST(Plots, ContoursOfAConeAreWholeCircles) {
  const auto radius = [](const PlanePoint& p) { return std::hypot(p[0] - 0.3, p[1]); };
  double length = 0;
  for (const auto& [from, to] : contours(radius, {1, 2}, {-3, 3}, 61)) {
    EXPECT_NEAR(radius(from), std::round(radius(from)), 2e-3);
    length += std::hypot(to[0] - from[0], to[1] - from[1]);
  }
  EXPECT_NEAR(length, 6 * std::numbers::pi, 0.02);
}

TEST(Plots, TheMeasuredMeanSquareHasThePredictedRateOnBothBranches) {
  for (const auto& [gamma, m] : {std::pair{ratio(1, 10), 0.82}, {ratio(1, 2), 2.0}}) {
    const PlanePoints measured =
        series(rate_plots(tuning(1, 4, 2, gamma), 1).at(1), "measured mean square");
    ASSERT_GT(measured.size(), 5U);
    for (const auto& [k, value] : measured) {
      EXPECT_NEAR(value / std::pow(m, k), 1, 1e-12);
    }
  }
}

TEST(Plots, ChainsOnW2FollowThePredictedQuantiles) {
  for (const char* variable : {"x", "y"}) {
    const auto [normal, observed] = series(w2_plots(1).at(1), variable).at(84);
    EXPECT_NEAR(observed, normal, 0.25);  // Five standard errors, for 1,000 chains.
  }
}

TEST(Plots, TheSpreadNeedsChainsAndNoise) {
  const auto count = [](std::size_t chains, double variance) {
    return spread_plots({2, chains}, {"", "", {"x", "y"}, {0, 0}, {1, 0, 0, variance}}).size();
  };
  EXPECT_EQ(count(100, 1), 2U);
  EXPECT_EQ(count(100, 0), 1U);
  EXPECT_EQ(count(5, 1), 0U);
}

TEST(Plots, AnAuditShowsThoseOfTheSelectedPaperOnly) {
  const auto titles = [](const std::string& id) {
    const Claim claim{.id = id};
    std::string text;
    for (const Json& plot : audit_plots({Result{.claim = &claim}}, {})) {
      text += plot["title"].get<std::string>() + ';';
    }
    return text;
  };
  EXPECT_EQ(titles("pl/a"), "The rate at each step size;Measured and predicted convergence;");
  EXPECT_EQ(titles("clt/a"), "Global minimum of W2: end points;Global minimum of W2: Q-Q plot;");
  EXPECT_EQ(titles("optimizer/a"), "");
}

}  // namespace
}  // namespace sgdcheck::cli
