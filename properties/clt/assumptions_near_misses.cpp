// Functions that just fail an assumption. The constants are drawn and the point that rejects them
// is computed from them, so no choice of constants would do.
#include <sgdcheck/fixtures/assumptions.hpp>
#include <sgdcheck/fixtures/edge_problems.hpp>
#include <sgdcheck/fixtures/himmelblau.hpp>
#include <sgdcheck/fixtures/wells.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

using namespace assumption;

Statement rejects_no_minimum_and_a_ring(Case& draw, Context& /*use*/) {
  static const Problem linear = on_the_line([](const Real& x) { return x; }, {});
  static const Problem ring(
      2, 0, [](const Vector& x, const Vector& /*xi*/) { return square(squared_norm(x) - 1); });
  const auto on_ring = [](const Real& t) { return 1 / (1 + t * t) * Vector{1 - t * t, 2 * t}; };
  const Vector listed = draw.vector("t", draw.size("listed", 1, 5));
  std::vector<Vector> J0;
  for (const Real& t : listed) {
    J0.push_back(on_ring(t));
  }
  const Vector x{listed[0]};
  return (!lists_the_minima(linear, {}, x) && !lists_the_minima(linear, {x}, x)).named("linear") &&
         (!lists_the_minima(ring, J0, on_ring(max(listed) + 1))).named("ring");
}

const Registered minima{{
    .id = "clt/assumption-2.1/near-misses",
    .source = bonnerjee_han_wu("Assumption 2.1"),
    .statement = "a linear F has no minimum, and no finite list holds all of (|x|^2 - 1)^2",
    .check = rejects_no_minimum_and_a_ring,
}};

Statement rejects_a_flat_minimum(Case& draw, Context& /*use*/) {
  static const Problem quartic = on_the_line([](const Real& x) { return square(x * x); });
  const Real mu = draw.positive("mu");
  const Real gamma = draw.positive("gamma");
  const Real half = ratio(1, 2);
  return (!attracts(quartic, {0}, mu, gamma, {min(min(gamma, mu), 1) / 4})).named("x^4") &&
         (!attracts(w1(), {1}, 1 + mu, half, {half + min(mu, 1) / 4})).named("W1");
}

const Registered convexity{{
    .id = "clt/assumption-2.2/near-misses",
    .source = bonnerjee_han_wu("Assumption 2.2"),
    .statement = "x^4 fails (2.1) for all mu and gamma; W1 fails it at gamma = 1/2 for all mu > 1",
    .evidence = Evidence::solver,
    .check = rejects_a_flat_minimum,
}};

Statement rejects_himmelblau(Case& draw, Context& /*use*/) {
  const Real L = draw.positive("L");
  // |W''| is greatest near −0.11.
  const Statement smooth_on_w1 =
      is_smooth(w1(), min(L, ratio(2'107, 1'000)), {ratio(-105, 1'000)}, {ratio(-115, 1'000)});
  return (!is_smooth(himmelblau(), L, {L + 4, 0}, {0, 0})).named("Himmelblau") &&
         (!smooth_on_w1).named("W1");
}

const Registered smoothness{{
    .id = "clt/assumption-2.3/near-misses",
    .source = bonnerjee_han_wu("Assumption 2.3 and (A.1)"),
    .statement = "Himmelblau's function fails (2.2) for every L, and W1 for L <= 2.107",
    .evidence = Evidence::solver,
    .check = rejects_himmelblau,
}};

Statement rejects_bias_and_growth(Case& draw, Context& use) {
  const Law law = use(rademacher());
  Law biased = law;
  biased.atoms[0].value += draw.positive("bias");
  const Real L = draw.positive("L");
  const Real h = draw.positive("h");
  return (!is_unbiased(w1(), biased, {draw.real("x", anywhere())})).named("bias") &&
         (!has_lipschitz_noise(growing_noise(), law, L, {L}, {L + h})).named("growth");
}

const Registered noise{{
    .id = "clt/assumption-2.4/near-misses",
    .source = bonnerjee_han_wu("Assumption 2.4"),
    .statement = "biased noise is rejected, and so is g = xi*(1 + x^2), for all L' and gamma'",
    .evidence = Evidence::solver,
    .check = rejects_bias_and_growth,
}};

// The text does not say for which x (2.3) is to hold. The sentence before it speaks of x in J.
Statement critical_points_are_not_enough(Case& draw, Context& use) {
  const Problem problem = growing_noise();
  const Law law = use(rademacher());
  const Real eta = draw.real("eta", left_open(0, 1));
  const Vector x{draw.real("x", anywhere())};
  const Optimizer optimizer = use(sgd(constant_step(eta)));
  std::vector<Statement> triples;
  for (const auto& [probability, xi] : law.outcomes(1)) {
    const Iterate next = optimizer.step(optimizer.start(x), problem.gradient(x, xi), 1);
    triples.push_back(3 * abs(x[0]) <= abs(next.x[0]));
  }
  // A step is at least half the one before, so the premise holds again after it, and so for ever.
  return implies(eta * abs(x[0]) >= 4, all_of(std::move(triples))).named("divergence") &&
         implies(abs(x[0]) < 1, has_lipschitz_noise(problem, law, 1, {0}, x)).named("(2.3) on J");
}

const Registered range{{
    .id = "clt/assumption-2.4/range",
    .source = bonnerjee_han_wu("(2.3)"),
    .statement = "(2.3) is needed at every x: F = x^2/2 with g = +-(1 + x^2) meets it on J, yet "
                 "once eta*|x| >= 4 with eta <= 1, every step of SGD at least triples |x|",
    .evidence = Evidence::solver,
    .check = critical_points_are_not_enough,
}};

Statement rejects_negative_and_bounded(Case& draw, Context& /*use*/) {
  static const Problem lowered = on_the_line([](const Real& x) { return double_well(x) - 1; }, {});
  static const Problem bounded = crater(1);
  const Real c = draw.positive("c");
  const Real offset = draw.positive("offset");
  return (!has_dominated_gradient(lowered, c, {draw.number(-2)})).named("W - 1") &&
         (!grows(bounded, c, offset, {1 + 2 * (offset + 1) / c})).named("crater") &&
         (!has_bounded_hessian(himmelblau(), c, {c + 4, 0})).named("Himmelblau");
}

const Registered coercivity{{
    .id = "clt/assumption-3.1/near-misses",
    .source = bonnerjee_han_wu("Assumption 3.1, with F for f"),
    .statement = "for all constants, W - 1 fails |grad F|^2 <= c*F, x^2/(1 + x^4) is not above "
                 "c*x^2 - offset, and Himmelblau's Hessian exceeds its bound",
    .evidence = Evidence::numeric,
    .check = rejects_negative_and_bounded,
}};

}  // namespace
}  // namespace sgdcheck
