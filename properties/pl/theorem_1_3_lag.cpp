#include <sgdcheck/fixtures/stopped_paths.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_escape.hpp>

namespace sgdcheck {
namespace {

// On a parabola θ∞ = 0. B_∞ is replaced by B_k, which contains it; the two agree where no step
// can grow and no noise can exceed M.
Statement seldom_lags(Case& draw, Context& use) {
  const ContractingParabola p = contracting_parabola(draw, use);
  // An even number of steps and a drawn root of m + ε/2 keep every power rational.
  const int half = draw.integer("(k - N)/2", 1, 3);
  const int k = 2 * half;
  const Real root = draw.real("sqrt(m + epsilon/2)", open(p.root_m, (1 + p.root_m) / 2));
  const Real epsilon = 2 * (square(root) - p.m());
  const Real threshold = pow(p.m() + 3 * epsilon / 4, half);
  const auto C1 = [&](const Real& R) {
    return use(theory::length_bound)(p.gamma, p.C, square(root), R);
  };
  // (44) is not invariant under a change of scale, so R is drawn around where its bound is 1.
  const Real R = draw.real("R/unit", open(0, 2)) * threshold / (C1(1) * pow(root, k));
  const Real start = R * draw.real("theta_N/R", open(0, 1).hitting({ratio(999, 1000)}));
  const Real M = noise_limit(draw, p, start);

  const StoppedPaths paths = stopped_paths(p, {R, M}, start, k);
  const Real lagging = probability(
      paths.survivors, [&](const Real& theta) { return holds(abs(theta) >= threshold); });
  const Real bound = use(theory::lag_bound)(C1(R), p.m(), epsilon, k);
  const Real distance_bound = C1(R) * pow(root, k);
  const Real step = p.gamma * p.lambda;
  const Statement never_stopped =
      abs(1 - step) + step * p.largest_eta() <= 1 && p.largest_eta() * p.lambda * start <= M;
  draw.must_see("a positive left side on B_infinity and a bound below 1",
                never_stopped && lagging > 0 && bound < 1);
  return (lagging <= bound).named("(44)") &&
         (paths.moment(1) <= distance_bound).named("the mean distance to the limit") &&
         (bound * threshold == distance_bound).named("(44) is Markov's inequality for it");
}

const Registered display_44{{
    .id = "pl/theorem-1.3/44",
    .source = kassing_kruse("proof of Theorem 1.3, (44)"),
    .statement = "k steps after N, an unstopped path is (m + 3*epsilon/4)^(k/2) or more from its "
                 "limit with probability at most C1*((m + epsilon/2)/(m + 3*epsilon/4))^(k/2)",
    .rests_on = {"pl/lemma-5.2/38-39"},
    .check = seldom_lags,
}};

}  // namespace
}  // namespace sgdcheck
