#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck {
namespace {

/// (1 − m*)/(1 − φ*) from the definitions of m and φ, for L = κμ and σ = 2tμ.
Real ratio_of_gains(Context& use, const Real& mu, const Real& kappa, const Real& t) {
  const Real L = kappa * mu;
  const Real sigma = 2 * t * mu;
  return (1 - use(theory::rate)(use(theory::best_step)(mu, L, sigma), mu, L, sigma)) /
         (1 - use(theory::phi)(use(theory::best_phi_step)(mu, L, sigma), mu, L, sigma));
}

// The other claims set μ = 1, which spares the solver a variable.
Statement depends_on_ratios_only(Case& draw, Context& use) {
  const Real mu = draw.positive("mu");
  const Real t = draw.real("t", at_least(0));
  const Real kappa = draw.real("kappa", at_least(1).hitting({1 + t}));
  return use(theory::speedup)(mu, kappa * mu, 2 * t * mu) == ratio_of_gains(use, 1, kappa, t);
}

const Registered speedup{{
    .id = "pl/speedup",
    .source = kassing_kruse("Section 2"),
    .statement =
        "the speed-up (1 - m*)/(1 - phi*) depends only on kappa = L/mu and t = sigma/(2*mu)",
    .evidence = Evidence::solver,
    .rests_on = {"pl/best-rate", "pl/best-phi"},
    .check = depends_on_ratios_only,
}};

Statement exceeds_one(Case& draw, Context& use) {
  const Real t = draw.real("t", at_least(0));
  const Real gain = ratio_of_gains(use, 1, draw.real("kappa", closed(1, 1 + t)), t);
  return 1 < gain && gain <= 1 + t;
}

const Registered low_as_printed{{
    .id = "pl/speedup/low/as-printed",
    .source = kassing_kruse("Section 2"),
    .statement = "for kappa <= 1 + t the speed-up lies in (1, 1 + t]",
    .evidence = Evidence::solver,
    .expected = Expectation::refuted,
    .known_cases = {{{"t", "1"}, {"kappa", "1"}}},
    .check = exceeds_one,
}};

Statement is_kappa(Case& draw, Context& use) {
  const Real t = draw.real("t", at_least(0));
  const Real kappa = draw.real("kappa", closed(1, 1 + t));
  const Real gain = ratio_of_gains(use, 1, kappa, t);
  return (gain == kappa).named("the value") && (1 <= gain && gain <= 1 + t).named("the range");
}

const Registered low{{
    .id = "pl/speedup/low",
    .source = kassing_kruse("Section 2"),
    .statement = "for kappa <= 1 + t the speed-up is kappa, in [1, 1 + t]",
    .evidence = Evidence::solver,
    .rests_on = {"pl/speedup"},
    .check = is_kappa,
}};

Statement has_the_closed_form(Case& draw, Context& use) {
  const Real t = draw.real("t", at_least(0));
  const Real kappa = draw.real("kappa", at_least(1 + t));
  const Real gain = ratio_of_gains(use, 1, kappa, t);
  return (gain == use(theory::speedup_if_stiff)(kappa, t)).named("the value") &&
         (gain < 4 * (1 + t)).named("the upper end") && (1 + t <= gain).named("the lower end");
}

const Registered high{{
    .id = "pl/speedup/high",
    .source = kassing_kruse("Section 2"),
    .statement = "for kappa >= 1 + t the speed-up is 4*kappa^2*(1 + t)/(kappa + 1 + t)^2, in "
                 "[1 + t, 4*(1 + t))",
    .evidence = Evidence::solver,
    .rests_on = {"pl/speedup"},
    .check = has_the_closed_form,
}};

Statement increases(Case& draw, Context& use) {
  const Real t = draw.real("t", at_least(0));
  const Real kappa = draw.real("kappa", at_least(1).hitting({1 + t}));
  const Real larger = draw.real("larger kappa", above(kappa));
  return ratio_of_gains(use, 1, kappa, t) < ratio_of_gains(use, 1, larger, t);
}

const Registered monotone{{
    .id = "pl/speedup/monotone",
    .source = kassing_kruse("Section 2"),
    .statement = "at fixed t, the speed-up strictly increases with kappa",
    .evidence = Evidence::solver,
    .rests_on = {"pl/speedup/low", "pl/speedup/high"},
    .check = increases,
}};

Statement approaches_its_limit(Case& draw, Context& use) {
  const Real t = draw.real("t", at_least(0));
  const Real kappa = draw.real("kappa", at_least(1 + t));
  const Real distance = 4 * (1 + t) - ratio_of_gains(use, 1, kappa, t);
  return (distance <= 8 * square(1 + t) / kappa).named("of order 1/kappa") &&
         (distance == 4 * square(1 + t) * (2 * kappa + 1 + t) / square(kappa + 1 + t))
             .named("the distance");
}

const Registered limit{{
    .id = "pl/speedup/limit",
    .source = kassing_kruse("Section 2"),
    .statement = "as kappa grows the speed-up tends to 4*(1 + t), from within 8*(1 + t)^2/kappa",
    .evidence = Evidence::solver,
    .rests_on = {"pl/speedup/high"},
    .check = approaches_its_limit,
}};

}  // namespace
}  // namespace sgdcheck
