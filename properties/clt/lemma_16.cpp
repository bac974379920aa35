// Parts 1 and 2 of Lemma 16, which hold path by path.
#include <sgdcheck/fixtures/matrices.hpp>
#include <sgdcheck/properties/clt/c_1.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_escape.hpp>

namespace sgdcheck {
namespace {

/// θ_1 to θ_{steps+1} on a random quadratic with its minimum at a, under arbitrary noise.
struct RandomPath {
  std::vector<TrackedPath> states;
  Vector D;
  Real descent;  ///< Σ 2η_{n+1}⟨θ_n − a, ∇F(θ_n)⟩.
};

RandomPath random_path(Case& draw, Context& use) {
  const std::size_t d = draw.size("d", 1, 2);
  const Matrix A = with_random_basis(draw, draw.vector("lambda", d, left_open(0, 2))).matrix();
  const Schedule eta{draw.real("eta", left_open(0, 4)), 1, draw.integer("m", 0, 8)};
  const Real beta = draw.real("beta", right_open(0, 1));
  const ErrorTracker tracker(use, eta, beta, draw.vector("a", d, closed(-2, 2)));
  const Vector theta = tracker.a + draw.vector("theta", d, closed(-2, 2));
  RandomPath path{{tracker.start(theta, draw.vector("v", d, closed(-1, 1)))}};
  path.D.push_back(tracker.D(path.states[0]));
  const int steps = draw.integer("steps", 1, 4);
  for (int n = 1; n <= steps; ++n) {
    const Vector offset = path.states.back().iterate.x - tracker.a;
    const Vector g = draw.vector("g" + std::to_string(n) + "_", d, closed(-4, 4));
    path.descent += 2 * eta(n + 1) * dot(offset, A * offset);
    path.states.push_back(tracker.step(path.states.back(), A * offset, g, n));
    path.D.push_back(tracker.D(path.states.back()));
  }
  return path;
}

Statement printed_events_decrease(Case& draw, Context& use) {
  const Vector D = random_path(draw, use).D;
  const Real eps = square(draw.real("sqrt(eps)", left_open(0, 2)));
  draw.given(D[0] <= eps);
  const Real bound = use(theory::stay_bound)(eps);
  return implies(D.back() <= bound, D[D.size() - 2] <= bound);
}

const Registered nested_as_printed{{
    .id = "clt/lemma-16/1/as-printed",
    .source = bonnerjee_han_wu("Lemma 16, part 1"),
    .statement = "the events Omega_n = {theta_n in U} decrease",
    .expected = Expectation::refuted,
    .cases = 10'000,
    .known_cases = {{{"d", "1"},
                     {"lambda1", "1"},
                     {"eta", "1"},
                     {"m", "0"},
                     {"beta", "0"},
                     {"a1", "0"},
                     {"theta1", "1"},
                     {"v1", "0"},
                     {"steps", "2"},
                     {"g1_1", "3"},
                     {"g2_1", "-4"},
                     {"sqrt(eps)", "1"}}},
    .check = printed_events_decrease,
}};

Statement events_decrease(Case& draw, Context& use) {
  const RandomPath path = random_path(draw, use);
  const TrackedPath& last = path.states.back();
  const TrackedPath& before = path.states[path.states.size() - 2];
  const Real eps = square(draw.real("sqrt(eps)", left_open(0, 2)));
  const Real bound = use(theory::stay_bound)(eps);
  std::vector<Statement> inside;
  std::vector<Statement> small;
  for (std::size_t k = 0; k < path.states.size(); ++k) {
    inside.push_back(path.D[k] <= bound);
    small.push_back(path.states[k].sums.R() <= eps);
  }
  draw.must_see("a path that returns to U", path.D.back() <= bound && last.largest_D > bound);
  return implies(all_of(inside), before.largest_D <= bound).named("Omega_n") &&
         implies(all_of(small), before.sums.largest_R <= eps).named("E_n") &&
         iff(all_of(inside), last.largest_D <= bound) &&
         iff(all_of(small), last.sums.largest_R <= eps);
}

const Registered nested{{
    .id = "clt/lemma-16/1",
    .source = bonnerjee_han_wu("Lemma 16, part 1"),
    .statement = "the events Omega_n = {theta_k in U for all k <= n} and E_n decrease",
    .cases = 40,
    .check = events_decrease,
}};

// One step on F = x²/2. A violation needs a small R_1, so g aims at the root of the printed M_1.
Statement printed_containment(Case& draw, Context& use) {
  const Real eta = draw.real("eta", open(0, 1));
  const Real beta = draw.real("beta", open(0, 1));
  const ErrorTracker tracker = with_printed_sign({use, constant_step(eta), beta, {0}});
  const Real theta = draw.real("theta", closed(-10, 10));
  const Real reach = (1 + 4 * abs(theta)) / beta;
  const TrackedPath from = tracker.start({theta}, {draw.real("v", closed(-reach, reach))});
  const auto after = [&](const Real& g) { return tracker.step(from, {theta}, {g}, 1); };
  const Real M_0 = after(0).sums.G;
  const Real M_1 = after(1).sums.G;
  draw.given(M_0 != M_1);
  const TrackedPath to = after(draw.real("g", anywhere().hitting({M_0 / (M_0 - M_1)})));
  const Real eps = draw.real("eps", at_least(max(square(theta), to.sums.R())));
  return tracker.D(to) <= use(theory::stay_bound)(eps);
}

const Registered containment_as_printed{{
    .id = "clt/lemma-16/2/as-printed",
    .source = bonnerjee_han_wu("Lemma 16, part 2"),
    .statement = "with M_n as printed, theta_1 in U_1 and R_1 <= eps put theta_2 in U",
    .evidence = Evidence::numeric,
    .expected = Expectation::refuted,
    .cases = 20'000,
    .known_cases =
        {{{"eta", "1/2"}, {"beta", "1/2"}, {"theta", "2"}, {"v", "-4"}, {"g", "4"}, {"eps", "9"}},
         {{"eta", "1e-6"},
          {"beta", "0.776849"},
          {"theta", "-0.769574"},
          {"v", "2.061110"},
          {"g", "-1051535"},
          {"eps", "4.653601"}}},
    .check = printed_containment,
}};

Statement telescopes(Case& draw, Context& use) {
  const RandomPath path = random_path(draw, use);
  const ErrorSums& sums = path.states.back().sums;
  return path.D.back() + path.descent == path.D[0] + sums.S + sums.G;
}

const Registered telescoped{{
    .id = "clt/lemma-16/2/telescoped",
    .source = bonnerjee_han_wu("proof of Lemma 16"),
    .statement = "on every path, D_(n+1) = D_1 + S_n + G_n - sum of 2*eta_(k+1)*<theta_k - a, "
                 "grad F(theta_k)>",
    .rests_on = {"clt/c.1"},
    .cases = 40,
    .check = telescopes,
}};

Statement sums_stay_within_the_bound(Case& draw, Context& use) {
  const Real root = draw.positive("sqrt(eps)");
  const Real eps = square(root);
  const Real D_1 = draw.real("D_1", closed(0, eps));
  const Real G = draw.real("G", closed(-root, root));
  const Real S = draw.real("S", closed(0, eps - square(G)));
  const Real bound = use(theory::stay_bound)(eps);
  return (D_1 + S + G <= bound).named("bound") &&
         (bound == eps + eps + root).named("it is the sum of the bounds on D_1, S and G");
}

const Registered sum_bound{{
    .id = "clt/lemma-16/2/bound",
    .source = bonnerjee_han_wu("proof of Lemma 16"),
    .statement = "D_1 <= eps and S + G^2 <= eps with S >= 0 give D_1 + S + G <= 2*eps + sqrt(eps)",
    .evidence = Evidence::solver,
    .check = sums_stay_within_the_bound,
}};

// U grows with ε, so the least ε for which the path lies in E_{n-1} is the hardest.
Statement containment(Case& draw, Context& use) {
  const RandomPath path = random_path(draw, use);
  const TrackedPath& last = path.states.back();
  const Real eps = max(path.D[0], last.sums.largest_R);
  draw.given(eps > 0);
  return last.largest_D <= use(theory::stay_bound)(eps);
}

const Registered contained{{
    .id = "clt/lemma-16/2",
    .source = bonnerjee_han_wu("Lemma 16, part 2, corrected"),
    .statement = "with the corrected M_n and theta_1 in U_1, E_(n-1) is contained in Omega_n",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/lemma-16/2/telescoped", "clt/lemma-16/2/bound"},
    .check = containment,
}};

}  // namespace
}  // namespace sgdcheck
