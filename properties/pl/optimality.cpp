#include <sgdcheck/fixtures/worst_case.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck {
namespace {

Statement attains_the_rate(Case& draw, Context& use) {
  const WorstCase example = worst_case(draw, use);
  const auto& [mu, L, sigma] = example.constants;
  const Real kink = use(theory::kink_step)(mu, L, sigma);
  const Real gamma = draw.real("gamma", open(0, 3 * kink).hitting({kink}));
  const int k = draw.integer("k", 1, 4);
  draw.must_see("the branch of mu", mu < L && gamma < kink && sigma > 0);
  draw.must_see("the branch of L", mu < L && gamma > kink && sigma > 0);

  const Vector theta =
      draw.positive("|theta|") * (holds(gamma <= kink) ? example.flattest() : example.steepest());
  const Real noise = expectation(example.noise(theta), squared_norm);
  const Real reached =
      mean_square(all_paths(use(sgd(constant_step(gamma))), example.gradient(), theta, k));
  const Real m = use(theory::rate)(gamma, mu, L, sigma);
  return (noise == sigma * example.f(theta)).named("equality in (10)") &&
         (reached == pow(m, k) * squared_norm(theta)).named("equality in (12)");
}

const Registered optimality{{
    .id = "pl/optimality",
    .source = kassing_kruse("Section 2"),
    .statement = "with the noise eta*A^(1/2)*theta and a start on the worst eigenvector, "
                 "E|theta_k|^2 = m(gamma)^k |theta_0|^2",
    .rests_on = {"pl/descent-inequality"},
    .cases = 200,
    .check = attains_the_rate,
}};

}  // namespace
}  // namespace sgdcheck
