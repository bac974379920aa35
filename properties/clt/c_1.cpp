#include <sgdcheck/properties/clt/c_1.hpp>

#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

ErrorTracker any_step(Case& draw, Context& use) {
  const Real eta = draw.positive("eta");
  return {use, constant_step(eta), draw.real("beta", right_open(0, 1)), {0}};
}

Statement printed_bound(Case& draw, Context& use) {
  const ErrorTracker tracker = with_printed_sign(any_step(draw, use));
  const Real theta = draw.real("theta", anywhere());
  const TrackedPath from = tracker.start({theta}, {draw.real("v", anywhere())});
  const TrackedPath to = tracker.step(from, {theta}, {draw.real("g", anywhere())}, 1);
  return tracker.D(to) <= tracker.D(from) + to.sums.S + to.sums.G;
}

const Registered as_printed{{
    .id = "clt/c.1/as-printed",
    .source = bonnerjee_han_wu("(C.1)"),
    .statement = "on F = x^2/2, D_n <= D_(n-1) + T_(n-1) + M_(n-1), where M has the term "
                 "+2*beta*eta*<v, g>",
    .expected = Expectation::refuted,
    .cases = 1000,
    .known_cases = {{{"eta", "1/4"}, {"beta", "1/4"}, {"theta", "0"}, {"v", "1"}, {"g", "-1"}}},
    .check = printed_bound,
}};

// Every term is a sum over the coordinates, so one coordinate proves the identity.
Statement corrected_bound(Case& draw, Context& use) {
  const ErrorTracker tracker = any_step(draw, use);
  const Real eta = tracker.optimizer.schedule(2);
  const Real theta = draw.real("theta", anywhere());
  const Real mu = draw.positive("mu");
  const Real slope = draw.real("slope", anywhere().hitting({mu * theta}));
  const TrackedPath from = tracker.start({theta}, {draw.real("v", anywhere())});
  const TrackedPath to = tracker.step(from, {slope}, {draw.real("g", anywhere())}, 1);
  const Real rest = tracker.D(to) - to.sums.S - to.sums.G;
  return (rest == tracker.D(from) - 2 * eta * theta * slope).named("identity") &&
         implies(theta * slope >= mu * square(theta), rest <= (1 - 2 * mu * eta) * tracker.D(from))
             .named("(C.1) with c = 2*mu");
}

const Registered corrected{{
    .id = "clt/c.1",
    .source = bonnerjee_han_wu("(C.1), corrected"),
    .statement = "with -2*beta*eta*<v, g> in M, D_n = D_(n-1) - 2*eta_n*<theta, grad F> + T_(n-1) "
                 "+ M_(n-1), which Assumption 2.2 turns into (C.1)",
    .evidence = Evidence::solver,
    .check = corrected_bound,
}};

}  // namespace
}  // namespace sgdcheck
