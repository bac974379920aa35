#include <sgdcheck/fixtures/figure_1.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

// After 50 steps the clusters are far from Gaussian, and the silhouette often prefers three, which
// lose a minimum. So four are asked for. Even then a rare run fails, and hence the majority.
Statement finds_every_minimum_early(Case& draw, Context& use) {
  constexpr std::size_t runs = 9;
  std::size_t complete = 0;
  std::size_t arrived_early = 0;
  std::size_t arrived_late = 0;
  for (std::size_t run = 0; run < runs; ++run) {
    const std::uint64_t seed = draw.noise_seed();
    const Figure1 figure =
        figure_1(draw.samples(), {seed}, {.seed = seed, .fewest = 4, .most = 4}, use);
    complete += figure.minima_found == 4 ? 1 : 0;
    arrived_early += figure.right.arrived;
    arrived_late += figure.left.arrived;
  }
  const std::size_t chains = runs * draw.samples();
  return (ratio(runs, 2) < complete).named("every minimum has a cluster") &&
         (proportion(arrived_late, chains) >= ratio(99, 100)).named("2,000 steps") &&
         (proportion(arrived_early, chains) <= ratio(9, 10)).named("50 steps");
}

const Registered figure{{
    .id = "clt/figure-1",
    .source = bonnerjee_han_wu("Figure 1"),
    .statement =
        "on Himmelblau's function, 99% of the chains are within 1/2 of a minimum after 2,000 "
        "steps; after 50 steps at least 10% are not, yet in most of nine runs of Algorithm 1 with "
        "four components, each minimum is the nearest one to some cluster mean",
    .evidence = Evidence::statistical,
    .rests_on = {"clt/algorithm-1"},
    .cases = 1,
    .samples = Figure1::published_chains,
    .check = finds_every_minimum_early,
}};

}  // namespace
}  // namespace sgdcheck
