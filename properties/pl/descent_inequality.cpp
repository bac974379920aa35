#include <sgdcheck/fixtures/constants.hpp>
#include <sgdcheck/fixtures/matrices.hpp>
#include <sgdcheck/fixtures/multiplicative_noise.hpp>
#include <sgdcheck/fixtures/quadratic.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck {
namespace {

Statement descends(Case& draw, Context& use) {
  const RegularConstants constants = regular_constants(draw);
  const auto& [mu, L, sigma] = constants;
  const std::size_t d = draw.size("d", 1, 4);
  const Quadratic f(with_random_basis(draw, draw.vector("lambda", d, closed(mu, L))));
  const RandomField gradient = noisy_gradient(
      f, noise_bounded_by(draw, use, d, [&](const Vector& x) { return constants.sigma * f(x); }));
  const Real limit = use(theory::max_step)(mu, L, sigma);
  const Real gamma = draw.real("gamma", open(0, 2 * limit).hitting({limit}));
  const Vector theta = f.spectrum.basis * draw.vector("theta", d);
  const int k = draw.integer("k", 1, 2);

  const Optimizer optimizer = use(sgd(constant_step(gamma)));
  const RealFormula q = use(theory::mode_rate);
  const auto q_of = [&](const Real& lambda) { return q(gamma, lambda, constants.sigma); };
  Real worst_mode = 0;
  for (const Real& lambda : f.spectrum.values) {
    worst_mode = max(worst_mode, q_of(lambda));
  }
  const Real form = dot(theta, f.spectrum.map(q_of) * theta);
  const Real m = use(theory::rate)(gamma, mu, L, sigma);
  draw.must_see("noise in several dimensions", Real(d) > 1 && sigma > 0 && Real(k) > 1);
  return all_of({
      (mean_square(all_paths(optimizer, gradient, theta, k)) <= pow(m, k) * squared_norm(theta))
          .named("(12)"),
      (mean_square(all_paths(optimizer, gradient, theta, 1)) <= form).named("(11), the noise"),
      (form <= worst_mode * squared_norm(theta)).named("(11), the spectrum"),
      (worst_mode <= m).named("(11), the end points"),
  });
}

const Registered descent_inequality{{
    .id = "pl/descent-inequality",
    .source = kassing_kruse("(11) and (12)"),
    .statement = "on a quadratic with spectrum in [mu, L] and noise as in (10), SGD has "
                 "E|theta_k|^2 <= m(gamma)^k |theta_0|^2",
    .rests_on = {"pl/descent-inequality/end-points"},
    .check = descends,
}};

Statement worst_at_an_end(Case& draw, Context& use) {
  const auto [mu, L, sigma] = regular_constants(draw);
  const Real gamma = draw.positive("gamma");
  const Real lambda = draw.real("lambda", closed(mu, L));
  return use(theory::mode_rate)(gamma, lambda, sigma) <= use(theory::rate)(gamma, mu, L, sigma);
}

const Registered end_points{{
    .id = "pl/descent-inequality/end-points",
    .source = kassing_kruse("(11)"),
    .statement = "(1 - gamma*lambda)^2 + gamma^2*sigma*lambda/2 <= m(gamma) for mu <= lambda <= L",
    .evidence = Evidence::solver,
    .check = worst_at_an_end,
}};

}  // namespace
}  // namespace sgdcheck
