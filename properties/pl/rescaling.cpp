#include <sgdcheck/fixtures/worst_case.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck {
namespace {

Statement formulas_are_invariant(Case& draw, Context& use) {
  const RegularConstants k = regular_constants(draw);
  const Real gamma = draw.positive("gamma");
  const Real c = draw.positive("c");
  const auto keeps = [&](const RealFormula& rate) {
    return (rate(gamma / c, c * k.mu, c * k.L, c * k.sigma) == rate(gamma, k.mu, k.L, k.sigma))
        .named(rate.name);
  };
  const auto divides = [&](const RealFormula& step) {
    return (c * step(c * k.mu, c * k.L, c * k.sigma) == step(k.mu, k.L, k.sigma)).named(step.name);
  };
  return all_of({keeps(use(theory::rate)), keeps(use(theory::phi)), divides(use(theory::max_step)),
                 divides(use(theory::best_step)), divides(use(theory::phi_max_step)),
                 divides(use(theory::best_phi_step))});
}

const Registered formulas{{
    .id = "pl/rescaling",
    .source = kassing_kruse("Section 2, beyond the paper"),
    .statement =
        "multiplying mu, L and sigma by c and dividing gamma by c leaves m and phi as they "
        "are, and divides every special step size by c",
    .evidence = Evidence::solver,
    .check = formulas_are_invariant,
}};

Statement iterates_are_invariant(Case& draw, Context& use) {
  const WorstCase example = worst_case(draw, use);
  const Real gamma = draw.positive("gamma");
  const Real c = draw.positive("c");
  const Vector theta = draw.vector("theta", example.f.dimension());
  const Quadratic scaled({c * example.f.spectrum.values, example.f.spectrum.basis});
  const RandomField scaled_noise = [&](const Vector& x) {
    Outcomes<Vector> outcomes = example.noise(x);
    for (Weighted<Vector>& outcome : outcomes) {
      outcome.value = c * outcome.value;
    }
    return outcomes;
  };
  const Outcomes<Iterate> before =
      all_paths(use(sgd(constant_step(gamma))), example.gradient(), theta, 2);
  const Outcomes<Iterate> after =
      all_paths(use(sgd(constant_step(gamma / c))), noisy_gradient(scaled, scaled_noise), theta, 2);
  std::vector<Statement> parts{(expectation(scaled_noise(theta), squared_norm) ==
                                c * example.constants.sigma * scaled(theta))
                                   .named("sigma becomes c*sigma")};
  for (std::size_t i = 0; i < before.size(); ++i) {
    parts.push_back(equal(before[i].value.x, after.at(i).value.x).named("the same paths"));
  }
  return all_of(std::move(parts));
}

const Registered iterates{{
    .id = "pl/rescaling/sgd",
    .source = kassing_kruse("(3), beyond the paper"),
    .statement = "SGD takes the same paths on c*f with the noise c*D and the step gamma/c",
    .cases = 50,
    .check = iterates_are_invariant,
}};

}  // namespace
}  // namespace sgdcheck
