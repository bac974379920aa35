#include <gmock/gmock.h>
#include <tbb/task_arena.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <random>
#include <set>

#include <sgdcheck/optimizers/mixture/algorithm_1.hpp>

#include "source_tree.hpp"

namespace sgdcheck {
namespace {

using Doubles = std::vector<double>;
using testing::DoubleNear;
using testing::Pointwise;

class ScikitLearn : public testing::Test {
 protected:
  ScikitLearn() {
    for (std::size_t j = 0; j < points.dimension(); ++j) {
      std::ranges::copy(expected["coordinates"][j].get<Doubles>(), points.coordinate(j).begin());
    }
  }

  const nlohmann::json expected =
      nlohmann::json::parse(source_text("tests/optimizers/data/scikit_learn_mixture.json"));
  Samples points{expected["coordinates"].size(), expected["start"].size()};
};

TEST_F(ScikitLearn, HasTheSameEmIterates) {
  const Mixture fit = fit_mixture(points, expected["start"].get<Labels>(),
                                  {.tolerance = 0, .most_iterations = expected["iterations"]});
  ASSERT_EQ(fit.components.size(), 3);
  for (std::size_t c = 0; c < 3; ++c) {
    const auto& [weight, mean, covariance] = fit.components[c];
    EXPECT_NEAR(weight, expected["weights"][c], 1e-9);
    EXPECT_THAT(mean, Pointwise(DoubleNear(1e-9), expected["means"][c].get<Doubles>()));
    EXPECT_THAT(covariance, Pointwise(DoubleNear(1e-9), expected["covariances"][c].get<Doubles>()));
  }
  EXPECT_NEAR(fit.log_likelihood, expected["log_likelihood"], 1e-9);
  EXPECT_EQ(fit.labels, expected["labels"].get<Labels>());
  EXPECT_FALSE(fit.converged);
}

TEST_F(ScikitLearn, HasTheSameSilhouette) {
  Labels labels = expected["labels"];
  EXPECT_NEAR(silhouette(points, labels, 1000, 1), expected["silhouette"], 1e-9);
  labels[0] = 3;
  EXPECT_NEAR(silhouette(points, labels, 1000, 1), expected["silhouette_with_first_alone"], 1e-9);
}

TEST_F(ScikitLearn, HasTheSameKMeansPartition) {
  const Labels labels = k_means(points, 3, 50, 1);
  std::set<std::pair<int, int>> pairs;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    pairs.emplace(labels[i], expected["k_means"][i].get<int>());
  }
  EXPECT_EQ(pairs.size(), 3);
}

/// Point i is near `scale` · (i mod count) in every coordinate.
Samples blobs(std::size_t count, double deviation, std::size_t size = 600,
              std::size_t dimension = 2, double scale = 1) {
  std::mt19937_64 random(1);
  std::normal_distribution<double> normal;
  Samples points(dimension, size);
  for (std::size_t j = 0; j < dimension; ++j) {
    for (std::size_t i = 0; i < size; ++i) {
      points.coordinate(j)[i] =
          scale * (static_cast<double>(i % count) + deviation * normal(random));
    }
  }
  return points;
}

Real falling(const Vector& x) { return -x[0]; }

TEST(Algorithm1, FindsTheClustersInOrderOfRiskAtAnyScale) {
  for (const double scale : {1e-30, 1.0, 1e5}) {
    const Clustering found = cluster_end_points(blobs(5, 0.02, 600, 4, scale), falling, {});
    ASSERT_EQ(found.clusters.size(), 5);
    for (int i = 0; i < 5; ++i) {
      EXPECT_EQ(found.labels[i], 4 - i);
      EXPECT_EQ(found.clusters[i].chains, 120);
      EXPECT_NEAR(found.clusters[i].mean[0].to_double() / scale, 4 - i, 0.01);
      EXPECT_NEAR(std::sqrt(found.clusters[i].covariance(1, 1).to_double()) / scale, 0.02, 0.006);
    }
  }
}

TEST(Algorithm1, TakesChainsThatHaveCoalesced) {
  for (const std::size_t count : {1, 2, 3}) {
    const Clustering found = cluster_end_points(blobs(count, 0), falling, {});
    ASSERT_EQ(found.clusters.size(), count);
    EXPECT_NEAR(trace(found.clusters[0].covariance).to_double(), 0, 1e-11);
  }
  EXPECT_EQ(cluster_end_points(blobs(1, 1, 1), falling, {}).clusters.size(), 1);
}

TEST(Algorithm1, CountsChainsThatDiverged) {
  Samples ends = blobs(3, 0.02);
  ends.coordinate(0)[0] = NAN;
  ends.coordinate(1)[1] = -HUGE_VAL;
  ends.coordinate(1)[2] = 1e40;
  const Clustering found = cluster_end_points(ends, falling, {});
  EXPECT_EQ(found.diverged, 3);
  EXPECT_EQ(found.clusters.size(), 3);
  EXPECT_THAT(std::span(found.labels).first(4),
              testing::ElementsAre(no_cluster, no_cluster, no_cluster, 2));

  std::ranges::fill(ends.coordinate(0), NAN);
  EXPECT_TRUE(cluster_end_points(ends, falling, {}).clusters.empty());
}

TEST(Algorithm1, GivesTheSameBitsOnAnyNumberOfThreads) {
  const auto on = [](int threads) {
    const Clustering found = tbb::task_arena(threads).execute([] {
      return cluster_end_points(blobs(3, 0.4), falling, {.seed = 7, .silhouette_points = 200});
    });
    return std::pair(found.labels, found.clusters.at(0).risk);
  };
  EXPECT_EQ(on(1), on(tbb::task_arena::automatic));
}

TEST(Algorithm1, RefusesImpossibleSettings) {
  EXPECT_THROW(cluster_end_points(blobs(2, 1), falling, {.fewest = 3, .most = 2}),
               std::invalid_argument);
}

TEST(Silhouette, OfASubsampleIsCloseToTheWhole) {
  const Samples points = blobs(2, 0.3, 3000);
  const Labels labels = k_means(points, 2, 1, 1);
  const double whole = silhouette(points, labels, 3000, 1);
  EXPECT_NEAR(silhouette(points, labels, 1000, 1), whole, 0.03);
  EXPECT_NE(silhouette(points, labels, 1000, 1), whole);
}

}  // namespace
}  // namespace sgdcheck
