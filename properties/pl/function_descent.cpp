#include <sgdcheck/engine/numbers/derivatives.hpp>
#include <sgdcheck/fixtures/matrices.hpp>
#include <sgdcheck/fixtures/worst_case.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck {
namespace {

Statement follows_from_smoothness(Case& draw, Context& use) {
  const auto [mu, L, sigma] = regular_constants(draw);
  const Real gamma = draw.real("gamma", left_open(0, 2 / L));
  const Real f = draw.positive("f - f*");
  const Real gradient = draw.real("|grad f|^2", at_least(2 * mu * f));
  const Real noise = draw.real("E|D|^2", closed(0, sigma * f));
  // The right side of the descent lemma for an L-smooth function, in expectation.
  const Real next = f - gamma * gradient + L * square(gamma) / 2 * (gradient + noise);
  return next <= use(theory::phi)(gamma, mu, L, sigma) * f;
}

const Registered scalar_step{{
    .id = "pl/function-descent/algebra",
    .source = kassing_kruse("(4)"),
    .statement = "for gamma <= 2/L, smoothness, the PL inequality and the noise bound give the "
                 "factor phi(gamma)",
    .evidence = Evidence::solver,
    .check = follows_from_smoothness,
}};

template <class Objective>
Statement descends_by_phi(Case& draw, Context& use, const Objective& f, const RegularConstants& c) {
  const std::size_t d = f.dimension();
  const RandomField noise =
      noise_bounded_by(draw, use, d, [&](const Vector& x) { return c.sigma * f(x); });
  const Real gamma = draw.real("gamma", open(0, use(theory::phi_max_step)(c.mu, c.L, c.sigma)));
  const Vector theta = draw.vector("theta", d);
  const Real next =
      expectation(all_paths(use(sgd(constant_step(gamma))), noisy_gradient(f, noise), theta, 1),
                  [&](const Iterate& iterate) { return f(iterate.x); });
  const Real phi = use(theory::phi)(gamma, c.mu, c.L, c.sigma);
  // The same inequality twice: a tiny step makes the first tight, but not the second.
  return (next <= phi * f(theta)).named("(4)") &&
         ((1 - phi) * f(theta) <= f(theta) - next).named("the gain") && (phi < 1).named("phi < 1");
}

Statement descends_on_quadratics(Case& draw, Context& use) {
  const RegularConstants c = regular_constants(draw);
  const Vector eigenvalues = draw.vector("lambda", draw.size("d", 1, 3), closed(c.mu, c.L));
  return descends_by_phi(draw, use, Quadratic(with_random_basis(draw, eigenvalues)), c);
}

const Registered on_quadratics{{
    .id = "pl/function-descent",
    .source = kassing_kruse("(4)"),
    .statement = "on quadratics, one step of SGD has E f <= phi(gamma) f, with phi < 1 for "
                 "gamma < 4*mu/(L*(2*mu + sigma))",
    .rests_on = {"pl/function-descent/algebra", "pl/phi-step-bound"},
    .check = descends_on_quadratics,
}};

// x² + c sin²x is not convex for c > 1. As sin(y)/y > −0.22, its slope is at least (2 − 0.44c)|x|.
Statement descends_without_convexity(Case& draw, Context& use) {
  const Real c = draw.real("c", closed(0, 4));
  draw.must_see("not convex", c > 1);
  const SmoothFunction f(1, [&](const Vector& x) { return square(x[0]) + c * square(sin(x[0])); });
  const Real mu = square(2 - ratio(44, 100) * c) / (2 * (1 + c));
  return descends_by_phi(draw, use, f, {mu, 2 + 2 * c, draw.real("sigma", at_least(0))});
}

const Registered non_convex{{
    .id = "pl/function-descent/non-convex",
    .source = kassing_kruse("(4)"),
    .statement = "the same on x^2 + c*sin(x)^2, which is globally PL but not convex",
    .evidence = Evidence::numeric,
    .rests_on = {"pl/function-descent/algebra"},
    .check = descends_without_convexity,
}};

Statement exceeds_m(Case& draw, Context& use) {
  const Real mu = draw.positive("mu");
  const Real L = draw.real("L", above(mu));
  const Real sigma = draw.positive("sigma");
  const Real gamma = draw.real("gamma", left_open(0, use(theory::kink_step)(mu, L, sigma)));
  const Quadratic f(with_random_basis(draw, {mu, L}));
  const Vector theta = f.eigenvector(0);
  const RandomField noise = noise_along(use(two_point(1, sigma * f(theta))),
                                        [&](const Vector& /*x*/) { return f.eigenvector(1); });
  const Real next =
      expectation(all_paths(use(sgd(constant_step(gamma))), noisy_gradient(f, noise), theta, 1),
                  [&](const Iterate& iterate) { return f(iterate.x); });
  return next / f(theta) - use(theory::rate)(gamma, mu, L, sigma) ==
         square(gamma) * sigma * (L - mu) / 2;
}

const Registered not_by_m{{
    .id = "pl/function-descent/not-by-m",
    .source = kassing_kruse("(4) and (11)"),
    .statement =
        "m bounds the distance, not f: noise along the steepest direction makes one step's "
        "factor for f exceed m by gamma^2*sigma*(L - mu)/2",
    .cases = 50,
    .check = exceeds_m,
}};

}  // namespace
}  // namespace sgdcheck
