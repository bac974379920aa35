#include <sgdcheck/fixtures/constants.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck {
namespace {

Statement has_these_forms(Case& draw, Context& use) {
  const auto [mu, L, sigma] = regular_constants(draw);
  const Real kink = use(theory::kink_step)(mu, L, sigma);
  const Real gamma = draw.real("gamma", above(0).hitting({kink}));
  const Real gap = use(theory::phi)(gamma, mu, L, sigma) - use(theory::rate)(gamma, mu, L, sigma);
  return implies(gamma <= kink, gap == square(gamma) * (mu + sigma / 2) * (L - mu))
             .named("small steps") &&
         implies(gamma >= kink, gap == gamma * (2 - gamma * L) * (L - mu)).named("large steps");
}

const Registered gap{{
    .id = "pl/phi-gap",
    .source = kassing_kruse("Section 2"),
    .statement = "phi - m is gamma^2*(mu + sigma/2)*(L - mu) up to the kink of m, and "
                 "gamma*(2 - gamma*L)*(L - mu) beyond",
    .evidence = Evidence::solver,
    .rests_on = {"pl/rate-branches"},
    .check = has_these_forms,
}};

Statement m_is_smaller(Case& draw, Context& use) {
  const auto [mu, L, sigma] = regular_constants(draw);
  const Real gamma = draw.real("gamma", above(0).hitting({2 / L}));
  const Real m = use(theory::rate)(gamma, mu, L, sigma);
  const Real phi = use(theory::phi)(gamma, mu, L, sigma);
  return implies(gamma <= 2 / L, m <= phi).named("m <= phi") &&
         implies(mu < L, iff(m < phi, gamma < 2 / L)).named("strictly, and only below 2/L");
}

const Registered sign{{
    .id = "pl/phi-gap/sign",
    .source = kassing_kruse("Section 2"),
    .statement = "m <= phi for gamma <= 2/L; if mu < L, then m < phi exactly for gamma < 2/L",
    .evidence = Evidence::solver,
    .rests_on = {"pl/phi-gap"},
    .check = m_is_smaller,
}};

Statement improves_without_noise(Case& draw, Context& use) {
  const Real mu = draw.positive("mu");
  const Real L = draw.real("L", at_least(mu));
  const Real gamma = draw.real("gamma", open(0, 2 / L));
  const Real polyak = square(max(abs(1 - gamma * mu), abs(1 - gamma * L)));
  const Real from_pl = 1 - 2 * mu * gamma + square(gamma) * L * mu;
  return (polyak <= from_pl).named("the improvement") &&
         (polyak == use(theory::rate)(gamma, mu, L, 0)).named("m without noise") &&
         (from_pl == use(theory::phi)(gamma, mu, L, 0)).named("phi without noise");
}

const Registered noise_free{{
    .id = "pl/phi-gap/noise-free",
    .source = kassing_kruse("Section 1"),
    .statement = "max(|1 - gamma*mu|, |1 - gamma*L|)^2 <= 1 - 2*mu*gamma + gamma^2*L*mu for "
                 "gamma < 2/L",
    .evidence = Evidence::solver,
    .rests_on = {"pl/phi-gap/sign"},
    .check = improves_without_noise,
}};

}  // namespace
}  // namespace sgdcheck
