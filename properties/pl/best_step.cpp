#include <sgdcheck/engine/numbers/minimise.hpp>
#include <sgdcheck/fixtures/worst_case.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck {
namespace {

Statement has_two_branches(Case& draw, Context& use) {
  const auto [mu, L, sigma] = regular_constants(draw);
  const Real kink = use(theory::kink_step)(mu, L, sigma);
  const Real gamma = draw.real("gamma", above(0).hitting({kink}));
  const Real further = draw.real("larger gamma", above(gamma));
  const RealFormula q = use(theory::mode_rate);
  const RealFormula m = use(theory::rate);
  const Real flat = q(gamma, mu, sigma);
  const Real steep = q(gamma, L, sigma);
  return all_of({
      (steep - flat == gamma * (L - mu) * (gamma * (sigma / 2 + L + mu) - 2))
          .named("their difference"),
      implies(gamma <= kink, m(gamma, mu, L, sigma) == flat).named("the branch of mu"),
      implies(gamma >= kink, m(gamma, mu, L, sigma) == steep).named("the branch of L"),
      implies(gamma >= kink, steep < q(further, L, sigma)).named("the second branch increases"),
  });
}

const Registered branches{{
    .id = "pl/rate-branches",
    .source = kassing_kruse("(13) and (15)"),
    .statement = "m(gamma) is the factor of mu up to gamma = 2/(L + mu + sigma/2), and beyond it "
                 "the factor of L, which increases",
    .evidence = Evidence::solver,
    .check = has_two_branches,
}};

Statement minimises_the_rate(Case& draw, Context& use) {
  const auto [mu, L, sigma] = regular_constants(draw);
  const Real best = use(theory::best_step)(mu, L, sigma);
  const Real gamma = draw.real("gamma", above(0).hitting({best}));
  const RealFormula m = use(theory::rate);
  return all_of({
      implies(gamma != best, m(best, mu, L, sigma) < m(gamma, mu, L, sigma))
          .named("the only minimiser"),
      implies(sigma >= 2 * (L - mu), best == 1 / (mu + sigma / 2)).named("much noise"),
      implies(sigma < 2 * (L - mu), best == 2 / (L + mu + sigma / 2)).named("little noise"),
  });
}

const Registered best_step{{
    .id = "pl/best-step",
    .source = kassing_kruse("(16)"),
    .statement =
        "m has the one minimiser gamma* = min(1/(mu + sigma/2), 2/(L + mu + sigma/2)), the "
        "first if sigma >= 2*(L - mu)",
    .evidence = Evidence::solver,
    .rests_on = {"pl/rate-branches"},
    .check = minimises_the_rate,
}};

Statement is_found_by_brent(Case& draw, Context& use) {
  const RegularConstants c = regular_constants(draw);
  draw.must_see("much noise", c.sigma > 2 * (c.L - c.mu));
  draw.must_see("little noise", c.sigma < 2 * (c.L - c.mu));
  const RealFormula m = use(theory::rate);
  const Real found = minimise([&](const Real& gamma) { return m(gamma, c.mu, c.L, c.sigma); }, 0,
                              2 * use(theory::max_step)(c.mu, c.L, c.sigma));
  return near(found, use(theory::best_step)(c.mu, c.L, c.sigma));
}

const Registered by_minimiser{{
    .id = "pl/best-step/minimiser",
    .source = kassing_kruse("(16)"),
    .statement = "Brent's method, given only the definition of m, finds gamma*",
    .evidence = Evidence::numeric,
    .rests_on = {"pl/best-step"},
    .cases = 40,
    .resolution = 1e-12,
    .high_precision = true,
    .check = is_found_by_brent,
}};

Statement is_fastest_for_sgd(Case& draw, Context& use) {
  const WorstCase example = worst_case(draw, use);
  const auto& [mu, L, sigma] = example.constants;
  const Real best = use(theory::best_step)(mu, L, sigma);
  const Real gamma = draw.real("gamma", open(0, 3 * best).hitting({best}));
  draw.must_see("much noise", sigma > 2 * (L - mu) && mu < L);
  draw.must_see("little noise", sigma < 2 * (L - mu) && sigma > 0);
  const auto slowest = [&](const Real& step) {
    const Optimizer optimizer = use(sgd(constant_step(step)));
    return max(mean_square(all_paths(optimizer, example.gradient(), example.flattest(), 1)),
               mean_square(all_paths(optimizer, example.gradient(), example.steepest(), 1)));
  };
  const Real at_best = slowest(best);
  return implies(gamma != best, at_best < slowest(gamma)).named("no other step is as fast") &&
         (at_best == use(theory::best_rate)(mu, L, sigma)).named("it contracts by m*");
}

const Registered by_running{{
    .id = "pl/best-step/sgd",
    .source = kassing_kruse("(16) and (17)"),
    .statement =
        "on the worst case, SGD contracts fastest in mean square with the step gamma*, and "
        "then by m*",
    .rests_on = {"pl/best-step", "pl/optimality"},
    .check = is_fastest_for_sgd,
}};

}  // namespace
}  // namespace sgdcheck
