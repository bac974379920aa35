#include <sgdcheck/fixtures/matrices.hpp>
#include <sgdcheck/fixtures/worst_case.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck {
namespace {

/// The worst case in one dimension. A step multiplies θ by drift − γ√λ·η, with Eη² = σ/2.
struct Line {
  Real root;  ///< √λ.
  Real gamma;
  Real drift;

  Outcomes<Iterate> run(Context& use, const Law& eta, int k) const {
    const Quadratic f({{square(root)}, Matrix::identity(1)});
    const RandomField noise = noise_along(use(eta), [&](const Vector& x) { return root * x; });
    return all_paths(use(sgd(constant_step(gamma))), noisy_gradient(f, noise), {1}, k);
  }
  Real m(Context& use, const Real& sigma) const {
    return use(theory::rate)(gamma, square(root), square(root), sigma);
  }
};

Line draw_line(Case& draw) {
  const Real root = draw.positive("sqrt(lambda)");
  const Real gamma = draw.real("gamma", open(0, 2 / square(root)).hitting({1 / square(root)}));
  return {root, gamma, 1 - gamma * square(root)};
}

/// Draws √m, so that it is rational. Gives σ, and the value of η that makes a step's factor −√m.
std::pair<Real, Real> draw_noise(Case& draw, const Line& line) {
  const Real factor = draw.real("sqrt(m)", open(abs(line.drift), 1));
  const Real unit = line.gamma * line.root;
  return {2 * (square(factor) - square(line.drift)) / square(unit), (line.drift + factor) / unit};
}

Statement every_path_has(const Outcomes<Iterate>& paths, const Real& squared_length) {
  std::vector<Statement> parts;
  for (const Weighted<Iterate>& path : paths) {
    parts.push_back(squared_norm(path.value.x) == squared_length);
  }
  return all_of(std::move(parts));
}

Statement obeys_markov(Case& draw, Context& use) {
  const Line line = draw_line(draw);
  const auto [sigma, pathwise] = draw_noise(draw, line);
  const Real m = line.m(use, sigma);

  const Law eta = two_point(draw.real("noise size", above(0).hitting({pathwise})), sigma / 2);
  const Real epsilon = draw.real("epsilon", open(0, 1 - m));
  const int k = draw.integer("k", 1, 6);
  const Real decay = pow(m / (m + epsilon), k);
  const Real delta = draw.real("delta", at_least(decay));
  const Real probability = expectation(line.run(use, eta, k), [&](const Iterate& iterate) {
    return select(squared_norm(iterate.x) >= delta * pow(m + epsilon, k), 1, 0);
  });
  draw.must_see("a probability between 0 and 1", 0 < probability && probability < 1);
  return probability <= decay / delta;
}

const Registered markov{{
    .id = "pl/almost-sure-rate",
    .source = kassing_kruse("(14)"),
    .statement =
        "P(|theta_k|^2 >= delta*(m + epsilon)^k) <= |theta_0|^2 (m/(m + epsilon))^k/delta, "
        "which is summable, so |theta_k|^2 = o((m + epsilon)^k) almost surely",
    .rests_on = {"pl/descent-inequality"},
    .check = obeys_markov,
}};

Statement skewed_noise_attains_m(Case& draw, Context& use) {
  const Line line = draw_line(draw);
  const auto [sigma, pathwise] = draw_noise(draw, line);
  const Law eta = two_point(pathwise, sigma / 2);
  const int k = draw.integer("k", 1, 5);
  return every_path_has(line.run(use, eta, k), pow(line.m(use, sigma), k));
}

const Registered skewed{{
    .id = "pl/almost-sure-rate/skewed",
    .source = kassing_kruse("(14), beyond the paper"),
    .statement =
        "a skewed two-point eta gives |theta_k|^2 = m^k |theta_0|^2 on every path, so (14) "
        "fails for epsilon = 0 and for every smaller rate",
    .rests_on = {"pl/optimality"},
    .check = skewed_noise_attains_m,
}};

Statement rotation_noise_attains_m(Case& draw, Context& use) {
  const Line line = draw_line(draw);
  const Real size = draw.real("sqrt(sigma/2)", at_least(0));
  const Quadratic f(with_random_basis(draw, Vector(2, square(line.root))));
  const RandomField noise = noise_along(use(rademacher()), [&](const Vector& x) {
    return size * line.root * Vector{-x[1], x[0]};
  });
  const Vector theta = draw.vector("theta", 2);
  const int k = draw.integer("k", 1, 4);
  return every_path_has(
      all_paths(use(sgd(constant_step(line.gamma))), noisy_gradient(f, noise), theta, k),
      pow(line.m(use, 2 * square(size)), k) * squared_norm(theta));
}

const Registered rotation{{
    .id = "pl/almost-sure-rate/rotation",
    .source = kassing_kruse("(14), beyond the paper"),
    .statement = "noise at right angles to theta, in a plane of one eigenvalue, gives "
                 "|theta_k|^2 = m^k |theta_0|^2 on every path",
    .rests_on = {"pl/optimality"},
    .check = rotation_noise_attains_m,
}};

// By the law of large numbers a path's rate is the geometric mean of the two squared factors.
Statement symmetric_noise_is_faster(Case& draw, Context& use) {
  const Line line = draw_line(draw);
  const Real size = draw.positive("sqrt(sigma/2)");
  const Outcomes<Iterate> step = line.run(use, two_point(size, square(size)), 1);
  const Real rate = abs(step.at(0).value.x[0] * step.at(1).value.x[0]);
  const Real m = line.m(use, 2 * square(size));
  draw.must_see("paths converge though the mean square grows", rate < 1 && 1 < m);
  return implies(line.drift != 0, rate < m).named("strictly faster") &&
         (rate == abs(2 * square(line.drift) - m)).named("the rate");
}

const Registered symmetric{{
    .id = "pl/almost-sure-rate/symmetric",
    .source = kassing_kruse("Section 2, beyond the paper"),
    .statement = "with symmetric eta the paper's example has the almost-sure rate "
                 "|(1 - gamma*lambda)^2 - gamma^2*sigma*lambda/2|, below m unless gamma*lambda = 1",
    .evidence = Evidence::solver,
    .rests_on = {"pl/optimality"},
    .check = symmetric_noise_is_faster,
}};

}  // namespace
}  // namespace sgdcheck
