#include <sgdcheck/fixtures/eigenbasis.hpp>
#include <sgdcheck/fixtures/sample_ends.hpp>
#include <sgdcheck/fixtures/wells.hpp>
#include <sgdcheck/optimizers/linearised.hpp>
#include <sgdcheck/properties/clt/limit_laws.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>

namespace sgdcheck {
namespace {

Statement is_gaussian_in_each_basin(Case& draw, Context& use) {
  const Problem& problem = w2();
  const Schedule eta = polynomial_step(draw.number(ratio(3, 10)), ratio(3, 5));
  constexpr std::size_t steps = 500;
  constexpr std::size_t horizon = 200'000;
  const Samples ends = sample_ends(
      draw, use,
      chain(use(sgd(eta)), problem.stochastic_gradient(use(gaussian())), anywhere_on_w2()), steps);

  std::vector<Statement> parts;
  std::size_t arrived = 0;
  for (const Vector& a : problem.minima) {
    const std::string basin = " at (" + to_string(a[0]) + ", " + to_string(a[1]) + ")";
    const Matrix A = problem.A(a);
    const Matrix S = problem.S(a);
    const Samples z =
        whitened(within(ends, a, ratio(1, 2)), a, point_covariance(sgd(eta), A, S, steps));
    arrived += z.size();
    parts.push_back(is_standardised(z, basin));
    parts.push_back(near(1 / eta(horizon) * point_covariance(sgd(eta), A, S, horizon),
                         entrywise(use(theory::sgd_covariance), diagonalise(A), S))
                        .named("limit" + basin));
  }
  draw.report("chains left out", static_cast<double>(ends.size() - arrived));
  draw.report("chains diverged", static_cast<double>(count_diverged(ends)));
  parts.push_back((proportion(arrived, ends.size()) >= ratio(99, 100)).named("arrival"));
  return all_of(std::move(parts));
}

const Registered theorem_1{{
    .id = "clt/theorem-1",
    .source = bonnerjee_han_wu("Theorem 1, with repaired hypotheses"),
    .statement = "on the four-well function W2, SGD reaches a minimum a, and there "
                 "(x_n - a)/sqrt(eta_n) has mean 0 and covariance Sigma(a) in the limit",
    .evidence = Evidence::statistical,
    .rests_on = {"clt/theorem-1/limit"},
    .cases = 1,
    .resolution = 0.05,
    .samples = 800'000,
    .check = is_gaussian_in_each_basin,
}};

const Registered on_random_wells{{
    .id = "clt/theorem-1/random-wells",
    .source = bonnerjee_han_wu("Theorem 1, with repaired hypotheses"),
    .statement = "at a minimum a of random wells, SGD has a Gaussian (x_n - a)/sqrt(eta_n), with "
                 "mean 0 and the covariance that tends to Sigma",
    .evidence = Evidence::statistical,
    .rests_on = {"clt/theorem-1/limit"},
    .cases = 2,
    .resolution = 0.05,
    .deep_resolution = 0.01,
    .samples = 120'000,
    .check = has_gaussian_moments(ReferenceMethod::sgd),
}};

const Registered shape{{
    .id = "clt/theorem-1/shape",
    .source = bonnerjee_han_wu("Theorem 1, with repaired hypotheses"),
    .statement = "the limit law of SGD is Gaussian for skewed and for Rademacher noise too",
    .evidence = Evidence::statistical,
    .rests_on = {"clt/theorem-1/random-wells"},
    .cases = 1,
    .resolution = 0.03,
    .samples = 40'000,
    .check = forgets_the_noise_law(ReferenceMethod::sgd),
}};

const Registered limit{{
    .id = "clt/theorem-1/limit",
    .source = bonnerjee_han_wu("Theorem 1"),
    .statement = "the exact covariance of linearised SGD, over eta_n, tends to Sigma",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/lyapunov-solution"},
    .cases = 3,
    .resolution = 0.03,
    .deep_resolution = 0.01,
    .check = recursion_tends_to_limit(ReferenceMethod::sgd),
}};

const Registered stationary{{
    .id = "clt/theorem-1/stationary",
    .source = bonnerjee_han_wu("Theorem 1"),
    .statement =
        "the stationary covariance of SGD, over its constant step, tends to Sigma with the step",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/lyapunov-solution"},
    .cases = 12,
    .resolution = 1e-9,
    .high_precision = true,
    .check = small_steps_give_limit(ReferenceMethod::sgd),
}};

}  // namespace
}  // namespace sgdcheck
