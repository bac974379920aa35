// Assumptions 2.1 to 2.4 do not keep the iterates from drifting away from every minimum.
#include <sgdcheck/fixtures/edge_problems.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

// With Z = x − βv/(1 − β), the two parts give by induction: while x_0 + Σ η_i ξ_i/(1 − β) stays
// beyond the rim, so do Z_n and x_n.
Statement stays_beyond_the_rim(Case& draw, Context& use) {
  const Real w = draw.positive("w");
  const Real x = draw.real("x", at_least(1 / w));
  const Real v = draw.real("v", anywhere());
  const Real xi = draw.real("xi", anywhere());
  const Real eta = draw.positive("eta");
  const Real beta = draw.real("beta", right_open(0, 1));
  // Any outward slope stands for the crater's, which keeps the solver's degrees low.
  const Real slope = -draw.real("outward", at_least(0));

  const Optimizer plain = use(sgd(constant_step(eta)));
  const Optimizer momentum = use(momentum_sgd(constant_step(eta), beta));
  const Iterate before = momentum.start({x}, {v});
  const Iterate after = momentum.step(before, {slope - xi}, 1);
  const auto Z = [&](const Iterate& at) { return at.x[0] - beta * at.v()[0] / (1 - beta); };
  return (crater(w).F().gradient({x})[0] <= 0).named("the slope is outward") &&
         (x + eta * xi <= plain.step(plain.start({x}), {slope - xi}, 1).x[0]).named("SGD") &&
         (Z(before) + eta * xi / (1 - beta) <= Z(after)).named("Z") &&
         (after.x[0] == beta * x + (1 - beta) * Z(after)).named("x lies between");
}

const Registered outward_drift{{
    .id = "clt/outward-drift",
    .source = bonnerjee_han_wu("(1.2) and (1.3)"),
    .statement = "on x^2/(1 + (w*x)^4) beyond x = 1/w, a step adds at least eta*xi/(1 - beta) to "
                 "Z = x - beta*v/(1 - beta), and the new x lies between the old x and the new Z",
    .evidence = Evidence::solver,
    .check = stays_beyond_the_rim,
}};

/// Kolmogorov's bound on the chance that a chain from x_0 ever comes inside the rim.
Real chance_of_return(const Real& w, const Real& x_0, const Schedule& eta, const Real& beta) {
  if (holds(w * x_0 <= 1)) {
    return 1;
  }
  // Σ n^(−2α) ≤ 1 + ∫₁^∞ t^(−2α) dt.
  const Real variance = square(eta.eta / (1 - beta)) * (1 + 1 / (2 * eta.alpha - 1));
  return variance / square(x_0 - 1 / w);
}

// The only minimum is 0, inside the rim. With μ = 1 and L = 2.53, (3.1) allows β ≤ 1/20.
Claim escape(int theorem) {
  const std::string number = std::to_string(theorem);
  return {
      .id = "clt/theorem-" + number + "/as-printed/no-coercivity",
      .source = bonnerjee_han_wu("Theorem " + number),
      .statement =
          "on x^2/(1 + (w*x)^4) with unit noise, Kolmogorov's bound on the chance of ever "
          "reaching x < 1/w is at least 1, as it must be if x_n is to tend to 0",
      .expected = Expectation::refuted,
      .rests_on = {"clt/assumptions/counterexamples", "clt/outward-drift"},
      .cases = 1000,
      .known_cases = {{{"w", "1"}, {"x_0", "4"}, {"eta", "1/10"}, {"alpha", "3/4"}}},
      .check =
          [theorem](Case& draw, Context& /*use*/) {
            const Real w = draw.real("w", closed(0, 1));
            const Real x_0 = draw.positive("x_0");
            const Real eta = draw.positive("eta");
            const Real alpha = draw.real("alpha", open(ratio(1, 2), 1));
            const Real beta = theorem == 1 ? 0 : draw.real("beta", closed(0, ratio(1, 20)));
            return 1 <= chance_of_return(w, x_0, polynomial_step(eta, alpha), beta);
          },
  };
}

const Registered escape_1{escape(1)};
const Registered escape_4{escape(4)};

}  // namespace
}  // namespace sgdcheck
