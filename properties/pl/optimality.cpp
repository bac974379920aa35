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

/// ((I − γA)² + γ²σA/2) θ for θ on the worst eigenvector, against `eigenvalue(λ, m)` times θ.
Check has_eigenvalue(const std::function<Real(const Real&, const Real&)>& eigenvalue) {
  return [=](Case& draw, Context& use) {
    const WorstCase example = worst_case(draw, use);
    const auto& [mu, L, sigma] = example.constants;
    const Real kink = use(theory::kink_step)(mu, L, sigma);
    const Real gamma = draw.real("gamma", open(0, 3 * kink).hitting({kink}));
    const bool is_flat = holds(gamma <= kink);
    const Matrix drift = Matrix::identity(example.f.dimension()) - gamma * example.f.A;
    const Matrix Q = drift * drift + square(gamma) * sigma / 2 * example.f.A;
    const Real expected = eigenvalue(is_flat ? mu : L, use(theory::rate)(gamma, mu, L, sigma));
    std::vector<Statement> parts;
    for (const Weighted<Iterate>& path :
         all_paths(use(sgd(constant_step(gamma))), example.gradient(),
                   is_flat ? example.flattest() : example.steepest(), draw.integer("k", 0, 2))) {
      parts.push_back(equal(Q * path.value.x, expected * path.value.x));
    }
    return all_of(std::move(parts));
  };
}

const Registered eigenvalue_as_printed{{
    .id = "pl/optimality/eigenvalue/as-printed",
    .source = kassing_kruse("Section 2"),
    .statement = "every theta_k is an eigenvector of (I - gamma*A)^2 + gamma^2*sigma*A/2 with the "
                 "eigenvalue lambda_max",
    .expected = Expectation::refuted,
    .known_cases =
        {{{"d", "2"}, {"sqrt(mu)", "1"}, {"sqrt(L)", "2"}, {"sigma", "2"}, {"gamma", "1/4"}}},
    .check = has_eigenvalue([](const Real& lambda, const Real& /*m*/) { return lambda; }),
}};

const Registered eigenvalue{{
    .id = "pl/optimality/eigenvalue",
    .source = kassing_kruse("Section 2"),
    .statement = "(I - gamma*A)^2 + gamma^2*sigma*A/2 multiplies every theta_k by m(gamma)",
    .cases = 50,
    .check = has_eigenvalue([](const Real& /*lambda*/, const Real& m) { return m; }),
}};

}  // namespace
}  // namespace sgdcheck
