#include <sgdcheck/fixtures/constants.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck {
namespace {

Real printed_limit(const Real& mu, const Real& L, const Real& sigma) {
  return 2 / (L + sigma / (2 * mu));
}

Statement printed_bound(Case& draw, Context& use) {
  const auto [mu, L, sigma] = regular_constants(draw);
  const Real limit = printed_limit(mu, L, sigma);
  const Real gamma = draw.real("gamma", above(0).hitting({limit}));
  return implies(use(theory::phi)(gamma, mu, L, sigma) < 1, gamma < limit);
}

const Registered as_printed{{
    .id = "pl/phi-step-bound/as-printed",
    .source = kassing_kruse("Section 2"),
    .statement = "phi(gamma) < 1 implies gamma < 2/(L + sigma/(2*mu))",
    .evidence = Evidence::solver,
    .expected = Expectation::refuted,
    .known_cases = {{{"mu", "1/2"}, {"L", "1/2"}, {"sigma", "1"}, {"gamma", "3/2"}}},
    .check = printed_bound,
}};

Statement corrected_bound(Case& draw, Context& use) {
  const auto [mu, L, sigma] = regular_constants(draw);
  const Real limit = use(theory::phi_max_step)(mu, L, sigma);
  const Real gamma = draw.real("gamma", above(0).hitting({limit}));
  const Statement contracts = use(theory::phi)(gamma, mu, L, sigma) < 1;
  return iff(contracts, gamma < limit) &&
         implies(contracts && L >= 1, gamma < printed_limit(mu, L, sigma))
             .named("the printed bound is necessary if L >= 1") &&
         implies(contracts, use(theory::rate)(gamma, mu, L, sigma) < 1).named("then m < 1 too");
}

const Registered corrected{{
    .id = "pl/phi-step-bound",
    .source = kassing_kruse("Section 2 and before (4)"),
    .statement = "phi(gamma) < 1 if and only if gamma < 2/(L + L*sigma/(2*mu))",
    .evidence = Evidence::solver,
    .check = corrected_bound,
}};

}  // namespace
}  // namespace sgdcheck
