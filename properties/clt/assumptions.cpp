// The test problems W1 and W2 meet the assumptions.
#include <sgdcheck/fixtures/assumptions.hpp>
#include <sgdcheck/fixtures/wells.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

using namespace assumption;

const Problem& either_well(Case& draw) {
  return draw.pick("problem", {"W1", "W2"}) == 0 ? w1() : w2();
}

/// sup |W''| = 2.10808…, rounded up; W2 has 2W in its second direction.
Real smoothness(const Problem& problem) { return problem.dimension() * ratio(21'081, 10'000); }

Vector point(Case& draw, const std::string& name, const Problem& problem) {
  return draw.vector(name, problem.dimension(), anywhere().hitting({-2, 0, 1}));
}

Statement have_the_listed_minima(Case& draw, Context& /*use*/) {
  // The minima of W2 span a square of side 3, whose sides are the axes of u.
  const std::vector<Vector>& corners = w2().minima;
  const Vector u = point(draw, "u", w2());
  const Vector x = corners[0] + (u[0] + 2) / 3 * (corners[1] - corners[0]) +
                   (u[1] + 2) / 3 * (corners[2] - corners[0]);
  return lists_the_minima(w1(), w1().minima, {u[0]}).named("W1") &&
         lists_the_minima(w2(), corners, x).named("W2");
}

const Registered finite_minima{{
    .id = "clt/assumption-2.1",
    .source = bonnerjee_han_wu("Assumption 2.1"),
    .statement = "W1 has exactly its two listed minima, and W2 its four",
    .evidence = Evidence::solver,
    .check = have_the_listed_minima,
}};

Statement attract_nearby_points(Case& draw, Context& /*use*/) {
  const Problem& problem = either_well(draw);
  const Vector& a = problem.minima[draw.size("minimum", 0, problem.minima.size() - 1)];
  const Real gamma = ratio(1, 2);
  return attracts(problem, a, 1, gamma, a + draw.vector("h", a.size(), open(-gamma, gamma)));
}

const Registered local_convexity{{
    .id = "clt/assumption-2.2",
    .source = bonnerjee_han_wu("Assumption 2.2"),
    .statement = "on W1 and W2, <grad F(y), y - a> >= |y - a|^2 within 1/2 of each minimum a",
    .check = attract_nearby_points,
}};

Statement are_smooth(Case& draw, Context& /*use*/) {
  const Problem& problem = either_well(draw);
  const Vector x = point(draw, "x", problem);
  return is_smooth(problem, smoothness(problem), x, x + draw.vector("h", x.size()));
}

const Registered lipschitz_gradient{{
    .id = "clt/assumption-2.3",
    .source = bonnerjee_han_wu("Assumption 2.3"),
    .statement = "grad F is L-Lipschitz, with L = 2.1081 on W1 and twice that on W2",
    .check = are_smooth,
}};

Statement have_regular_noise(Case& draw, Context& use) {
  const Problem& problem = either_well(draw);
  const Law law = use(finite_law(draw, "noise"));
  const Vector x = point(draw, "x", problem);
  const Vector y = point(draw, "y", problem);
  // On W2 the noise changes by ζ(y − x)/4, and these laws have E ζ⁴ ≤ 16.
  return has_lipschitz_noise(problem, law, ratio(1, 2), x, y).named("(2.3)") &&
         is_unbiased(problem, law, x).named("mean 0");
}

const Registered regular_noise{{
    .id = "clt/assumption-2.4",
    .source = bonnerjee_han_wu("Assumption 2.4"),
    .statement = "on W1 and W2 the gradient noise has mean 0 and is 1/2-Lipschitz in L_4 at "
                 "every x, for laws with finite support and a fourth moment of at most 16",
    .cases = 30,
    .check = have_regular_noise,
}};

Statement suit_divergent_momentum(Case& draw, Context& /*use*/) {
  const Problem& problem = either_well(draw);
  const Vector x = point(draw, "x", problem);
  const Real L = smoothness(problem);
  return has_bounded_hessian(problem, L, x).named("bounded Hessian") &&
         has_dominated_gradient(problem, 2 * L, x).named("gradient") &&
         grows(problem, ratio(1, 4), 4, x).named("coercive");
}

const Registered coercive{{
    .id = "clt/assumption-3.1",
    .source = bonnerjee_han_wu("Assumption 3.1, with F for f"),
    .statement = "on W1 and W2, |Hess F| <= L, |grad F|^2 <= 2*L*F and F >= |x|^2/4 - 4",
    .evidence = Evidence::numeric,
    .check = suit_divergent_momentum,
}};

}  // namespace
}  // namespace sgdcheck
