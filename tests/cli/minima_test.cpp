#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "cli/run_program.hpp"
#include "source_tree.hpp"

namespace sgdcheck::cli {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;
using Point = std::vector<double>;

std::string example(const std::string& name) {
  return source_path("examples/problems/" + name + ".toml");
}

nlohmann::json minima_of(const std::string& name, std::vector<std::string> options = {}) {
  options.insert(options.begin(), {"minima", example(name), "--json", "-"});
  const Outcome outcome = run_program(options);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return nlohmann::json::parse(outcome.out).at("minima");
}

nlohmann::json expect_minima(const std::string& name, const std::vector<Point>& known) {
  nlohmann::json minima = minima_of(name);
  std::vector<Point> found;
  for (const nlohmann::json& minimum : minima) {
    found.push_back(minimum.at("point"));
  }
  std::vector<testing::Matcher<Point>> near;
  near.reserve(known.size());
  for (const Point& point : known) {
    near.emplace_back(Pointwise(DoubleNear(1e-6), point));
  }
  EXPECT_THAT(found, testing::UnorderedElementsAreArray(near));
  return minima;
}

TEST(MinimaCommand, FindsThoseOfHimmelblau) {
  for (const nlohmann::json& minimum : expect_minima("himmelblau", {{3, 2},
                                                                    {-2.805118087, 3.131312518},
                                                                    {-3.779310253, -3.283185991},
                                                                    {3.584428340, -1.848126527}})) {
    EXPECT_EQ(minimum.at("ties_for_best"), true);
    EXPECT_FALSE(minimum.contains("standard_errors"));
  }
}

TEST(MinimaCommand, FindsThoseOfW2) {
  expect_minima("w2", {{0.4, -2.8}, {2.2, -0.4}, {-2, -1}, {-0.2, 1.4}});
}

TEST(MinimaCommand, FindsOneInABowl) {
  const nlohmann::json minimum = expect_minima("bowl", {{1, -2}}).at(0);
  EXPECT_THAT(minimum.at("hessian").at(1).get<Point>(), Pointwise(DoubleNear(1e-9), {0, 4}));
  EXPECT_FALSE(minimum.at("vanishing_noise").is_null());
  EXPECT_TRUE(minima_of("bowl", {"--decay", "0"}).at(0).at("chain_covariance").is_null());
}

TEST(MinimaCommand, FindsEightWellsWithTheDeepestFirst) {
  const nlohmann::json minima = expect_minima("eight-wells", {{-1, -1, -1},
                                                              {-1, -1, 1},
                                                              {-1, 1, -1},
                                                              {-1, 1, 1},
                                                              {1, -1, -1},
                                                              {1, -1, 1},
                                                              {1, 1, -1},
                                                              {1, 1, 1}});
  EXPECT_NEAR(minima.at(0).at("risk").get<double>(), -0.75 - 2 * 0.7 / 3, 1e-9);
}

TEST(MinimaCommand, GivesARingAsOneSet) {
  const nlohmann::json minima = minima_of("ring");
  ASSERT_EQ(minima.size(), 1);
  const Point point = minima[0].at("point");
  EXPECT_NEAR(std::hypot(point.at(0), point.at(1)), 1, 1e-6);
  EXPECT_EQ(minima[0].at("flat_directions"), 1);
}

// The expected values are from SciPy's least_squares, with the sandwich formula on JᵀJ. That omits
// the residuals' part of the Hessian, so the standard error agrees to a few percent only.
TEST(MinimaCommand, FitsTwoExponentialsBothWaysRound) {
  const nlohmann::json best =
      expect_minima("two-exponentials", {{3.006924118, 2.007169648, 1.002111395, 0.302182843},
                                         {1.002111395, 0.302182843, 3.006924118, 2.007169648}})
          .at(0);
  const std::size_t slow_rate = best.at("point").at(1) < 1 ? 1 : 3;
  EXPECT_NEAR(best.at("standard_errors").at(slow_rate).get<double>(), 0.00398, 0.0002);
}

TEST(MinimaCommand, SaysWhatTheNumbersAre) {
  const std::string text = run_program({"minima", example("ring"), "--chains", "500"}).out;
  EXPECT_THAT(text, HasSubstr("--chains 500"));
  EXPECT_THAT(text, HasSubstr("not isolated"));
  EXPECT_THAT(text, testing::ContainsRegex("not\\sa\\sstandard\\serror"));
  EXPECT_THAT(
      run_program({"minima", example("himmelblau"), "--as-published", "--chains", "500"}).out,
      HasSubstr("cluster means, unrefined"));
}

TEST(MinimaCommand, FailsWithoutAMinimum) {
  const ScratchFolder folder;
  const Outcome outcome = run_program(
      {"minima",
       folder.write("p.toml", "loss = 'x^2 - y^2'\n[variables]\nx = [-1, 1]\ny = [-1, 1]\n"),
       "--json", "-"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(nlohmann::json::parse(outcome.out).at("minima"), nlohmann::json::array());
  EXPECT_THAT(outcome.err, HasSubstr("0 minima"));
}

}  // namespace
}  // namespace sgdcheck::cli
