#include <sgdcheck/fixtures/eigenbasis.hpp>
#include <sgdcheck/fixtures/wells.hpp>
#include <sgdcheck/optimizers/linearised.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>

namespace sgdcheck {
namespace {

// A limit is not a finite-n value. So the chains are compared with the linearised recursion at the
// same n, and the recursion, much further on, with Σ.
Statement is_gaussian_in_each_basin(Case& draw, Context& use) {
  const Problem& problem = w2();
  const Schedule eta = polynomial_step(draw.number(ratio(3, 10)), ratio(3, 5));
  constexpr std::size_t steps = 500;
  constexpr std::size_t horizon = 200'000;
  const Samples ends =
      simulate(chain(use(sgd(eta)), problem.stochastic_gradient(use(gaussian())), anywhere_on_w2()),
               {draw.samples(), steps}, use(Streams{draw.noise_seed()}));

  std::vector<Statement> parts;
  std::size_t arrived = 0;
  for (const Vector& a : problem.minima) {
    const std::string basin = " at (" + to_string(a[0]) + ", " + to_string(a[1]) + ")";
    const Matrix A = problem.A(a);
    const Matrix S = problem.S(a);
    const Samples z =
        whitened(within(ends, a, ratio(1, 2)), a, point_covariance(sgd(eta), A, S, steps));
    const SecondMoments spread = second_moments(z);
    arrived += z.size();
    parts.push_back(
        (near(spread.least, 1) && near(spread.greatest, 1)).named("covariance" + basin));
    parts.push_back((near(mean(z.coordinate(0)), 0, 1) && near(mean(z.coordinate(1)), 0, 1))
                        .named("mean" + basin));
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
    .rests_on = {"clt/lyapunov-solution"},
    .cases = 1,
    .resolution = 0.05,
    .samples = 800'000,
    .check = is_gaussian_in_each_basin,
}};

}  // namespace
}  // namespace sgdcheck
