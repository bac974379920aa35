#include <sgdcheck/properties/pl/path_rates.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

Real polyak_rate(const Real& gamma, const Real& mu, const Real& L) {
  return square(max(abs(1 - gamma * mu), abs(1 - gamma * L)));
}

LateRates descend(Case& draw, Context& use, const Manifold& manifold, const Real& gamma,
                  const Vector& start, const Real& m) {
  return late_rates(draw, manifold.f, use(gradient_descent(gamma)), start, m,
                    [&](const Vector& theta) { return manifold.f.gradient(theta); });
}

Statement has_polyaks_rate(Case& draw, Context& use) {
  const Manifold manifold = draw_manifold(draw);
  const Real mu = manifold.normal_eigenvalues.front();
  const Real L = manifold.normal_eigenvalues.back();
  const Real kink = 2 / (mu + L);
  const Real gamma = draw.real("gamma", open(0, 2 / L).hitting({kink}));
  const Real m = polyak_rate(gamma, mu, L);
  return both_are(
      descend(draw, use, manifold, gamma, worst_mode(draw, manifold, gamma, kink).start, m), m);
}

const Registered corollary{{
    .id = "pl/corollary-1.4",
    .source = kassing_kruse("Corollary 1.4"),
    .statement =
        "near a manifold of minima, gradient descent with gamma < 2/L converges at the rate "
        "max(|1 - gamma*mu|, |1 - gamma*L|)^2: no slower, and no faster",
    .evidence = Evidence::numeric,
    .rests_on = {"pl/theorem-1.3", "pl/phi-gap/noise-free"},
    .cases = 16,
    .resolution = 1e-3,
    .high_precision = true,
    .check = has_polyaks_rate,
}};

// On the product the curvature changes along the manifold, so θ* and θ∞ predict different rates.
Statement has_the_rate_of_its_limit(Case& draw, Context& use) {
  const Manifold manifold = draw_manifold(draw, Family::product);
  const Real radius = manifold.length / 50;
  const RegularConstants c = manifold.constants(2 * radius);
  const Real gamma = draw.real("gamma", open(0, 2 / c.L));
  draw.given(
      (gamma * c.L < ratio(9, 10) || gamma * c.mu > ratio(11, 10)).named("no rate below 0.01"));
  // Off the manifold, or there would be no rate to measure.
  const Vector start =
      manifold.point_within(draw, "start", radius / 2) + 2 * radius / 3 * manifold.steepest();
  const Real bound = polyak_rate(gamma, c.mu, c.L);
  const LateRates rates = descend(draw, use, manifold, gamma, start, bound);
  const Real lambda = diagonalise(manifold.f.hessian(rates.limit)).values.back();
  return both_are(rates, square(1 - gamma * lambda)) &&
         near(max(rates.distance, bound), bound).named("within the bound for the ball");
}

const Registered at_the_limit{{
    .id = "pl/corollary-1.4/at-the-limit",
    .source = kassing_kruse("Corollary 1.4"),
    .statement = "from further away, the rate of gradient descent is that of the Hessian at "
                 "theta_inf, not at theta*",
    .evidence = Evidence::numeric,
    .rests_on = {"pl/corollary-1.4"},
    .cases = 8,
    .resolution = 1e-9,
    .high_precision = true,
    .check = has_the_rate_of_its_limit,
}};

}  // namespace
}  // namespace sgdcheck
