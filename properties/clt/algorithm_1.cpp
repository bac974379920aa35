#include <sgdcheck/fixtures/eigenbasis.hpp>
#include <sgdcheck/fixtures/figure_1.hpp>
#include <sgdcheck/fixtures/wells.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>

namespace sgdcheck {
namespace {

// By then no chain is still near a saddle, and the covariances are within 5% of their limits.
constexpr std::size_t T = 2000;

Schedule eta(Case& draw) { return polynomial_step(draw.number(ratio(3, 10)), ratio(3, 5)); }

/// Steps 1 and 2.
Samples end_points(Case& draw, Context& use, bool shared_sample) {
  return simulate(
      chain(use(sgd(eta(draw))), w2().stochastic_gradient(use(gaussian())), anywhere_on_w2()),
      {draw.samples(), T}, use(Streams{draw.noise_seed(), shared_sample}));
}

// `w2().minima` ascend in F, as the clusters do in risk.
Statement finds_the_minima_and_the_global_one(Case& draw, Context& use) {
  const Clustering found =
      cluster_end_points(end_points(draw, use, false), w2().F(), {.seed = draw.noise_seed()});
  draw.report("chains diverged", static_cast<double>(found.diverged));
  if (found.clusters.size() != w2().minima.size()) {
    return (Real(found.clusters.size()) == w2().minima.size()).named("four clusters");
  }
  std::vector<Statement> means;
  std::vector<Statement> shares;
  const Real divide = ratio(19, 100);
  for (std::size_t i = 0; i < found.clusters.size(); ++i) {
    const Estimate share = proportion(found.clusters[i].chains, draw.samples());
    means.push_back(norm(found.clusters[i].mean - w2().minima[i]) <= ratio(1, 100));
    shares.push_back(i == 0 ? share <= divide : share >= divide);
  }
  return all_of(std::move(means)).named("means, in order of risk") &&
         all_of(std::move(shares)).named("the global minimum has the fewest chains");
}

Statement variances_estimate_the_limit(Case& draw, Context& use, bool shared_sample) {
  const Samples ends = end_points(draw, use, shared_sample);
  const Clustering found =
      cluster_end_points(ends, w2().F(), {.seed = draw.noise_seed(), .fewest = 4, .most = 4});
  std::vector<Statement> parts{Real(found.clusters.size()) == 4};
  for (std::size_t i = 0; i < found.clusters.size(); ++i) {
    const Cluster& cluster = found.clusters[i];
    const Vector& a = w2().minima[nearest_minimum(w2(), cluster.mean).index];
    const Matrix limit =
        eta(draw)(T) * entrywise(use(theory::sgd_covariance), diagonalise(w2().A(a)), w2().S(a));
    const Matrix whitener = diagonalise(limit).map([](const Real& v) { return 1 / sqrt(v); });
    const Vector fitted = diagonalise(whitener * cluster.covariance * whitener).values;
    // The values are the mixture's own; their uncertainty is that of the cluster's chains.
    auto [least, greatest] = second_moments(
        whitened(members(ends, found.labels, static_cast<int>(i)), cluster.mean, limit));
    least.value = fitted.front().to_double();
    greatest.value = fitted.back().to_double();
    parts.push_back((near(least, 1) && near(greatest, 1))
                        .named("variance at (" + to_string(a[0]) + ", " + to_string(a[1]) + ")"));
  }
  return all_of(std::move(parts));
}

const Registered algorithm{{
    .id = "clt/algorithm-1",
    .source = bonnerjee_han_wu("Algorithm 1"),
    .statement = "on the four-well function W2, the silhouette chooses four clusters, each mean is "
                 "within 1/100 of its minimum, and the lowest risk picks the global minimum, "
                 "although that attracts the fewest chains",
    .evidence = Evidence::statistical,
    .rests_on = {"clt/theorem-1"},
    .cases = 1,
    .samples = 10'000,
    .check = finds_the_minima_and_the_global_one,
}};

const Registered variances{{
    .id = "clt/algorithm-1/variances",
    .source = bonnerjee_han_wu("Algorithm 1, with a sample for each chain"),
    .statement = "on W2, if each chain has noise of its own, the variance of each of four clusters "
                 "estimates eta_T*Sigma(a) in every direction",
    .evidence = Evidence::statistical,
    .rests_on = {"clt/theorem-1"},
    .cases = 1,
    .resolution = 0.2,
    .deep_resolution = 0.15,
    .samples = 90'000,
    .check = [](Case& draw,
                Context& use) { return variances_estimate_the_limit(draw, use, false); },
}};

// Chains that share their noise contract onto one path in each basin.
const Registered as_printed{{
    .id = "clt/algorithm-1/variances/as-printed",
    .source = bonnerjee_han_wu("Algorithm 1"),
    .statement = "on W2, if all chains use the one sample xi_1, ..., xi_T, the variance of each of "
                 "four clusters estimates eta_T*Sigma(a) in every direction",
    .evidence = Evidence::statistical,
    .expected = Expectation::refuted,
    .cases = 1,
    .resolution = 0.2,
    .samples = 4000,
    .check = [](Case& draw, Context& use) { return variances_estimate_the_limit(draw, use, true); },
}};

}  // namespace
}  // namespace sgdcheck
