#include <sgdcheck/fixtures/constants.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck {
namespace {

Statement is_m_at_the_best_step(Case& draw, Context& use) {
  const auto [mu, L, sigma] = regular_constants(draw);
  const Real least = use(theory::rate)(use(theory::best_step)(mu, L, sigma), mu, L, sigma);
  return all_of({
      (least == use(theory::best_rate)(mu, L, sigma)).named("m* = m(gamma*)"),
      implies(sigma >= 2 * (L - mu), least == use(theory::best_rate_if_noisy)(mu, L, sigma))
          .named("much noise"),
      implies(sigma <= 2 * (L - mu), least == use(theory::best_rate_if_stiff)(mu, L, sigma) &&
                                         least == 1 - 4 * mu * L / square(L + mu + sigma / 2))
          .named("little noise"),
  });
}

const Registered best_rate{{
    .id = "pl/best-rate",
    .source = kassing_kruse("(17)"),
    .statement = "m* is sigma/(2*mu + sigma) if sigma >= 2*(L - mu), and otherwise "
                 "1 - 4*mu*L/(L + mu + sigma/2)^2",
    .evidence = Evidence::solver,
    .rests_on = {"pl/best-step"},
    .check = is_m_at_the_best_step,
}};

Statement is_the_least_phi(Case& draw, Context& use) {
  const auto [mu, L, sigma] = regular_constants(draw);
  const Real best = use(theory::best_phi_step)(mu, L, sigma);
  const Real gamma = draw.real("gamma", above(0).hitting({best}));
  const RealFormula phi = use(theory::phi);
  const Real least = phi(best, mu, L, sigma);
  return implies(gamma != best, least < phi(gamma, mu, L, sigma)).named("the only minimiser") &&
         (least == use(theory::best_phi)(mu, L, sigma)).named("its value");
}

const Registered best_phi{{
    .id = "pl/best-phi",
    .source = kassing_kruse("(18)"),
    .statement =
        "phi is least at 2*mu/(L*(2*mu + sigma)), where it is 1 - 2*mu^2/(L*(2*mu + sigma))",
    .evidence = Evidence::solver,
    .check = is_the_least_phi,
}};

}  // namespace
}  // namespace sgdcheck
