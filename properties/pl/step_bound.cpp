#include <sgdcheck/fixtures/worst_case.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck {
namespace {

Statement contracts_below_the_limit(Case& draw, Context& use) {
  const auto [mu, L, sigma] = regular_constants(draw);
  const Real limit = use(theory::max_step)(mu, L, sigma);
  const Real gamma = draw.real("gamma", above(0).hitting({limit}));
  const RealFormula m = use(theory::rate);
  return iff(m(gamma, mu, L, sigma) < 1, gamma < limit) &&
         (m(limit, mu, L, sigma) == 1).named("m = 1 at the limit") &&
         (use(theory::mode_rate)(gamma, L, sigma) - 1 == L * gamma * ((L + sigma / 2) * gamma - 2))
             .named("the factorisation");
}

const Registered step_bound{{
    .id = "pl/step-bound",
    .source = kassing_kruse("Section 2 and (5)"),
    .statement = "m(gamma) < 1 if and only if gamma < 2/(L + sigma/2)",
    .evidence = Evidence::solver,
    .check = contracts_below_the_limit,
}};

Statement sgd_stops_contracting(Case& draw, Context& use) {
  const WorstCase example = worst_case(draw, use);
  const auto& [mu, L, sigma] = example.constants;
  const Real limit = use(theory::max_step)(mu, L, sigma);
  const Real gamma = draw.real("gamma", open(0, 2 * limit).hitting({limit}));
  const int k = draw.integer("k", 1, 3);
  const Optimizer optimizer = use(sgd(constant_step(gamma)));
  const Real steep = mean_square(all_paths(optimizer, example.gradient(), example.steepest(), k));
  const Real flat = mean_square(all_paths(optimizer, example.gradient(), example.flattest(), k));
  return implies(gamma < limit, max(steep, flat) < 1).named("contracts below the limit") &&
         implies(gamma == limit, steep == 1).named("stalls at the limit") &&
         implies(gamma > limit, steep > 1).named("grows beyond the limit");
}

const Registered step_bound_by_running{{
    .id = "pl/step-bound/sgd",
    .source = kassing_kruse("Section 2 and (5)"),
    .statement = "from a unit eigenvector of the worst case, E|theta_k|^2 of SGD is below, at or "
                 "above 1 as gamma is below, at or above 2/(L + sigma/2)",
    .rests_on = {"pl/step-bound", "pl/optimality"},
    .check = sgd_stops_contracting,
}};

}  // namespace
}  // namespace sgdcheck
