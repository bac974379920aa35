#include <gmock/gmock.h>
#include <tbb/task_arena.h>

#include "optimizers/minima_problems.hpp"

namespace sgdcheck::minima::problems {
namespace {

using testing::Contains;
using testing::HasSubstr;

const RunRequest few_chains{.chains = 200, .steps = 100};

Findings search_cube(std::size_t dimension, double low, double high, const Loss& loss) {
  return search(on_cube(dimension, low, high, loss), 1, few_chains);
}

TEST(MinimaSearch, FindsExactlyTheKnownMinimaByDefault) {
  for (const Known& known : all()) {
    for (const std::uint64_t seed : {1, 2}) {
      const Findings findings = search(known.model, seed);
      EXPECT_TRUE(are_exactly(findings, known.minima)) << known.name << ", seed " << seed;
      EXPECT_LT(findings.diverged, findings.run.chains / 20) << known.name;
    }
  }
}

TEST(MinimaSearch, WorksWithMomentum) {
  for (const Method method : {Method::momentum, Method::divergent_momentum}) {
    const Findings findings = search(himmelblau().model, 1, {.method = method, .chains = 200});
    EXPECT_TRUE(are_exactly(findings, himmelblau().minima));
  }
}

TEST(MinimaSearch, PolishesOnAllRowsWhatItFoundOnSome) {
  Model model = on_cube(1, 0, 4, [](const Vector& v) { return square(v[0] - v[2]); });
  model.data = curve(10'000, [](double t) { return t; });
  EXPECT_TRUE(are_exactly(search(model, 1, few_chains), {{1.9998}}, 1e-10));
}

TEST(MinimaSearch, KeepsANarrowWellThatTheChainsJumpOver) {
  const Model model = on_cube(
      1, -1, 1, [](const Vector& v) { return square(v[0]) - exp(-square(200 * v[0] - 160)) / 10; });
  const Findings findings = search(model);
  ASSERT_TRUE(are_exactly(findings, {{0}, {0.7998}}, 1e-5));
  EXPECT_LT(findings.minima[1].share, 0.01);
}

TEST(MinimaSearch, TellsANarrowValleyFromALevelOne) {
  const Loss valley = [](const Vector& v) {
    return square(1'000'000 * (v[0] - v[1])) + square(v[0] + v[1] - 1);
  };
  const Findings findings = search_cube(2, -2, 2, valley);
  ASSERT_TRUE(are_exactly(findings, {{0.5, 0.5}}));
  EXPECT_NEAR(findings.minima[0].L / findings.minima[0].mu, 1e12, 1e9);
}

TEST(MinimaSearch, KeepsDegenerateMinima) {
  const Findings quartic = search_cube(1, -1, 2, [](const Vector& v) { return 1 + pow(v[0], 4); });
  ASSERT_TRUE(are_exactly(quartic, {{0}}));
  EXPECT_EQ(quartic.minima[0].flat_directions, 0);
  EXPECT_TRUE(quartic.minima[0].chain_covariance.empty());
  const Loss rotated = [](const Vector& v) {
    return square(v[0] - v[1]) + pow(v[0] + v[1] - 2, 4);
  };
  EXPECT_TRUE(are_exactly(search_cube(2, -2, 2, rotated), {{1, 1}}, 1e-4));
}

TEST(MinimaSearch, PassesInflectionPointsAndSaddles) {
  const Loss shelf = [](const Vector& v) { return 3 * pow(v[0], 4) - 4 * pow(v[0], 3); };
  const Findings beyond = search_cube(1, -2, -1, shelf);
  ASSERT_TRUE(are_exactly(beyond, {{1}}));
  EXPECT_TRUE(beyond.minima[0].is_outside_box);

  // Every chain starts on the line that leads into the saddle.
  const Model saddle{.variables = {{"x", -1, 1}, {"y", 0, 0}}, .loss = [](const Vector& v) {
                       return square(v[0]) + square(square(v[1]) - 1);
                     }};
  const Findings beside = search(saddle, 1, few_chains);
  ASSERT_FALSE(beside.minima.empty());
  for (const Minimum& minimum : beside.minima) {
    EXPECT_NEAR(std::abs(minimum.point[1]), 1, 1e-9);
  }
}

TEST(MinimaSearch, TakesNoPlateauForAMinimum) {
  const std::vector<Model> models{
      on_cube(1, -1, 1, [](const Vector& v) { return exp(-v[0]); }),
      on_cube(1, 0, 1000, [](const Vector& v) { return 1 + exp(-v[0]); }),
      on_cube(1, -1, 1, [](const Vector& v) { return tanh(v[0]); }),
      on_cube(1, -1, 1, [](const Vector& v) { return pow(v[0], 3); }),
      on_cube(1, -1, 1, [](const Vector& v) { return v[0]; }),
      on_cube(1, 1, 2, [](const Vector& v) { return log(v[0]); }),
      on_cube(2, -1, 1, [](const Vector& v) { return square(v[0] - v[1]) + exp(-v[0] - v[1]); })};
  for (std::size_t i = 0; i < models.size(); ++i) {
    const Findings findings = search(models[i], 1, few_chains);
    EXPECT_TRUE(are_exactly(findings, {})) << "model " << i;
    EXPECT_GT(findings.unexplained, 0) << "model " << i;
    EXPECT_FALSE(findings.notes.empty());
  }
  const Loss dent = [](const Vector& v) { return -exp(-square(v[0])); };
  EXPECT_TRUE(are_exactly(search_cube(1, -50, 50, dent), {{0}}));
}

TEST(MinimaSearch, CountsASetOfMinimaOnce) {
  const auto radius = [](const Vector& v) { return squared_norm(v); };
  const Loss shell = [&](const Vector& v) { return square(radius(v) - 1); };
  const Loss rings = [&](const Vector& v) { return square((radius(v) - 1) * (radius(v) - 2)); };
  const Loss hyperbola = [](const Vector& v) { return square(v[0] * v[1] - 1); };
  const Loss hinge = [](const Vector& v) { return square(max(0, 1 - v[0])); };
  const auto flat_directions = [](const Findings& findings) {
    std::vector<std::size_t> counts(findings.minima.size());
    std::ranges::transform(findings.minima, counts.begin(), &Minimum::flat_directions);
    return counts;
  };
  using testing::ElementsAre;
  EXPECT_THAT(flat_directions(search_cube(2, -2, 2, shell)), ElementsAre(1));
  EXPECT_THAT(flat_directions(search_cube(5, -2, 2, shell)), ElementsAre(4));
  EXPECT_THAT(flat_directions(search_cube(2, -2, 2, rings)), ElementsAre(1, 1));
  EXPECT_THAT(flat_directions(search_cube(2, -2, 2, hyperbola)), ElementsAre(1, 1));
  EXPECT_THAT(flat_directions(search_cube(1, -2, 2, hinge)), ElementsAre(1));
}

TEST(MinimaSearch, CopesWithLossesThatExplodeOrAreUndefined) {
  const Loss steep = [](const Vector& v) { return exp(v[0]) - 2 * v[0]; };
  const Findings exploding = search_cube(1, -50, 50, steep);
  EXPECT_TRUE(are_exactly(exploding, {{std::log(2)}}));
  EXPECT_LT(exploding.diverged, 20);
  const Loss partial = [](const Vector& v) { return v[0] - 2 * sqrt(v[0]); };
  EXPECT_TRUE(are_exactly(search_cube(1, -2, 4, partial), {{1}}));
}

TEST(MinimaSearch, SaysWhatToChange) {
  const Findings wild = search(himmelblau().model, 1, {.step_size = 10, .chains = 100});
  EXPECT_GT(wild.diverged, 50);
  EXPECT_THAT(wild.notes, Contains(HasSubstr("--step-size 1,")));
}

TEST(MinimaSearch, ListsAKinkWithoutAHessian) {
  const Loss kink = [](const Vector& v) { return abs(v[0] - ratio(1, 3)); };
  const Findings findings = search_cube(1, -1, 1, kink);
  ASSERT_TRUE(are_exactly(findings, {{1.0 / 3}}, 1e-12));
  EXPECT_FALSE(findings.minima[0].is_smooth);
  EXPECT_TRUE(findings.minima[0].hessian.empty());
}

TEST(MinimaSearch, IsTheSameOnAnyNumberOfThreads) {
  const auto on = [](int threads) {
    std::vector<double> numbers;
    tbb::task_arena(threads).execute([&] {
      for (const Minimum& minimum : search(two_exponentials().model, 1, few_chains).minima) {
        numbers.insert(numbers.end(), minimum.point.begin(), minimum.point.end());
        numbers.push_back(minimum.share);
      }
    });
    return numbers;
  };
  EXPECT_EQ(on(1), on(2));
}

}  // namespace
}  // namespace sgdcheck::minima::problems
