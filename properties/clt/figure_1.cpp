#include <algorithm>

#include <sgdcheck/fixtures/figure_1.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

// After 50 steps the clusters are far from Gaussian. A mean can be a whole unit from its minimum,
// and the silhouette often prefers three clusters, which lose a minimum. So four are asked for.
Statement finds_every_minimum_early(Case& draw, Context& use) {
  const Streams streams{draw.noise_seed()};
  const Figure1 figure =
      figure_1(draw.samples(), streams, {.seed = streams.seed, .fewest = 4, .most = 4}, use);
  draw.report("greatest distance of a mean from its minimum",
              std::ranges::max(figure.nearest, {}, &NearestMinimum::distance).distance);
  return (Real(figure.minima_found) == 4).named("every minimum has a cluster") &&
         (proportion(figure.left.arrived, draw.samples()) >= ratio(98, 100)).named("2,000 steps") &&
         (proportion(figure.right.arrived, draw.samples()) <= ratio(92, 100)).named("50 steps");
}

const Registered figure{{
    .id = "clt/figure-1",
    .source = bonnerjee_han_wu("Figure 1"),
    .statement = "on Himmelblau's function, 98% of the chains are within 1/2 of a minimum after "
                 "2,000 steps; after 50 steps at least 8% are not, yet each minimum is the nearest "
                 "one to some cluster mean of Algorithm 1 with four components",
    .evidence = Evidence::statistical,
    .rests_on = {"clt/algorithm-1"},
    .cases = 1,
    .samples = Figure1::published_chains,
    .check = finds_every_minimum_early,
}};

}  // namespace
}  // namespace sgdcheck
