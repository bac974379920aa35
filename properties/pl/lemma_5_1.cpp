#include <sgdcheck/fixtures/manifolds.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck {
namespace {

/// The lemma's choices for one ε, with Ũ the ball of this radius and U that of radius length/2.
struct Setting {
  Real gamma;
  Real sigma;
  Real epsilon;
  Real radius;
  Real delta;
  /// m(γ) at the extreme normal eigenvalues. No valid μ and L give a smaller one.
  Real rate;
};

// With g = 1 + γ(L + σ), expanding z to second order and Minkowski's inequality bound the error
// of the rate by 16g³·radius/length.
Setting draw_setting(Case& draw, Context& use, const Manifold& m) {
  const Real mu = m.normal_eigenvalues.front();
  const Real sigma = m.top() * draw.real("sigma/L", at_least(0));
  const Real limit = use(theory::max_step)(mu, m.top(), sigma);
  const Real gamma = limit * draw.real("gamma/gamma_max", above(0).hitting({1}));
  const Real epsilon = pow(10, -Real(draw.integer("digits of epsilon", 1, 6)));
  const Real g = 1 + gamma * (m.top() + sigma);
  const Real radius = m.length * epsilon / (16 * g * g * g);
  draw.must_see("a stable step with noise", gamma < limit && sigma > 0);
  draw.must_see("an unstable step", gamma > limit);
  return {gamma,  sigma,          epsilon,
          radius, 4 * g * radius, use(theory::rate)(gamma, mu, m.top(), sigma)};
}

/// Noise with E‖D‖² = σf along a unit vector, whose largest value is `reach` times δ/γ.
struct Kicks {
  bool is_skewed;
  Real reach;
};

Kicks draw_kicks(Case& draw, const Real& largest_reach) {
  return {draw.pick("noise", {"two-point", "rare-kick"}) == 0,
          draw.real("kick*gamma/delta", closed(ratio(1, 4), largest_reach).hitting({1}))};
}

/// E[1{‖D‖ ≤ δ/γ}‖z‖²] after one step of SGD from θ.
Real after_a_step(Context& use, const Manifold& m, const Setting& s, const Kicks& kicks,
                  const Vector& theta, const Vector& direction) {
  const Real cap = s.delta / s.gamma;
  const Law law =
      use((kicks.is_skewed ? two_point : rare_kick)(kicks.reach * cap, s.sigma * m.f(theta)));
  const Optimizer optimizer = use(sgd(constant_step(s.gamma)));
  const Vector slope = m.f.gradient(theta);
  return expectation(law.atoms, [&](const Real& xi) {
    const Iterate next = optimizer.step(optimizer.start(theta), slope + xi * direction, 1);
    return select(abs(xi) <= cap, squared_norm(m.z(next.x)), 0);
  });
}

Statement contracts(Case& draw, Context& use) {
  const Manifold m = draw_manifold(draw);
  const Setting s = draw_setting(draw, use, m);
  const Kicks kicks = draw_kicks(draw, 2);
  const Vector theta = m.point_within(draw, "theta", s.radius);
  const Real after = after_a_step(use, m, s, kicks, theta, m.direction(draw, "noise direction"));
  draw.must_see("noise that is cut off", kicks.reach > 1 && s.sigma * m.f(theta) > 0);
  return all_of({
      (after <= (s.rate + s.epsilon) * squared_norm(m.z(theta))).named("the contraction"),
      (square(s.gamma) * squared_norm(m.f.gradient(theta)) <= square(s.delta))
          .named("the gradient is below delta/gamma"),
      (s.radius + 2 * s.delta <= m.length / 2).named("a step stays in U"),
  });
}

const Registered lemma{{
    .id = "pl/lemma-5.1",
    .source = kassing_kruse("Lemma 5.1"),
    .statement = "for every step size and epsilon there are a ball and a delta such that one step "
                 "of SGD has E[|z|^2; |D| <= delta/gamma] <= (m(gamma) + epsilon)*|z|^2",
    .rests_on = {"pl/lemma-3.1", "pl/lemma-4.1/i", "pl/lemma-4.1/ii", "pl/lemma-4.1/iii",
                 "pl/lemma-4.1/iv", "pl/lemma-4.1/v", "pl/lemma-4.1/vi", "pl/lemma-4.1/30",
                 "pl/lemma-5.1/norm-of-a", "pl/descent-inequality/end-points"},
    .check = contracts,
}};

Statement attains_the_rate(Case& draw, Context& use) {
  const Manifold m = draw_manifold(draw);
  const Setting s = draw_setting(draw, use, m);
  const Kicks kicks = draw_kicks(draw, 1);
  const Real offset = draw.pick("side", {"+", "-"}) == 0 ? s.radius : -s.radius;
  const auto factor = [&](const Vector& axis) {
    const Vector theta = m.theta_star + offset * axis;
    return after_a_step(use, m, s, kicks, theta, axis) / squared_norm(m.z(theta));
  };
  const Real flat = factor(m.flattest());
  const Real steep = factor(m.steepest());
  draw.must_see("mu decides", flat > steep + s.epsilon && s.sigma > 0);
  draw.must_see("L decides", steep > flat + s.epsilon && s.sigma > 0);
  return abs(max(flat, steep) - s.rate) <= s.epsilon;
}

const Registered sharp{{
    .id = "pl/lemma-5.1/sharp",
    .source = kassing_kruse("Lemma 5.1"),
    .statement = "with the largest noise allowed, the worst factor of one step on a ball of radius "
                 "rho is within O(rho) of m(gamma)",
    .check = attains_the_rate,
}};

}  // namespace
}  // namespace sgdcheck
