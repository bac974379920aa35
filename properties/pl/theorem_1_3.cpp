#include <random>

#include <sgdcheck/fixtures/sample_ends.hpp>
#include <sgdcheck/optimizers/chains.hpp>
#include <sgdcheck/properties/pl/path_rates.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck {
namespace {

// The skewed noise of pl/almost-sure-rate/skewed makes the rate that of every path, so any
// sequence of its two values will do.
Statement has_rate_m(Case& draw, Context& use) {
  const Manifold manifold = draw_manifold(draw);
  const Real mu = manifold.normal_eigenvalues.front();
  const Real L = manifold.normal_eigenvalues.back();
  const Real sigma = draw.real("sigma", open(0, 8 * L));
  const Real kink = use(theory::kink_step)(mu, L, sigma);
  const Real gamma =
      draw.real("gamma", open(0, use(theory::max_step)(mu, L, sigma)).hitting({kink}));
  const Real m = use(theory::rate)(gamma, mu, L, sigma);
  const WorstMode mode = worst_mode(draw, manifold, gamma, kink);

  const Real root = sqrt(mode.lambda);
  const Real drift = 1 - gamma * mode.lambda;
  const Real factor = sqrt(square(drift) + square(gamma * root) * sigma / 2);
  const Law eta = use(two_point((drift + factor) / (gamma * root), sigma / 2));
  const Vector axis = root * manifold.axis(mode.coordinate);
  std::mt19937_64 coins(draw.noise_seed());
  const auto gradient = [&](const Vector& theta) {
    const Real z = manifold.chart(theta)[mode.coordinate];
    return manifold.f.gradient(theta) + eta.atoms[coins() % 2].value * z * axis;
  };
  return both_are(
      late_rates(draw, manifold.f, use(sgd(constant_step(gamma))), mode.start, m, gradient), m);
}

const Registered theorem{{
    .id = "pl/theorem-1.3",
    .source = kassing_kruse("Theorem 1.3, (6) and (7)"),
    .statement = "near a manifold of minima, with the worst noise, |theta_k - theta_inf|^2 and "
                 "f - f* shrink at the rate m(gamma): no slower, and no faster",
    .evidence = Evidence::numeric,
    .rests_on = {"pl/lemma-5.1", "pl/lemma-5.2", "pl/theorem-1.3/44", "pl/value-by-distance"},
    .cases = 10,
    .resolution = 1e-3,
    .high_precision = true,
    .check = has_rate_m,
}};

Statement most_paths_beat_a_slower_rate(Case& draw, Context& use) {
  const Manifold manifold = draw_manifold(draw);
  const std::size_t d = manifold.dimension();
  const auto [mu, L, sigma] = manifold.constants(manifold.length / 50);
  const Real gamma = draw.real("gamma", open(0, use(theory::max_step)(mu, L, sigma)));
  // m^k is 1e-16, and (m + ε)^k is 1e-12.
  const int k = steps_to_gain(draw, 16, use(theory::rate)(gamma, mu, L, sigma));
  const Real radius = manifold.length / 10'000;
  const Real bound = square(radius / 1'000'000);
  const Vector start = manifold.point_within(draw, "start", radius);

  const Optimizer optimizer = use(sgd(constant_step(gamma)));
  const auto step = [&](const Vector& state, const Real& n, Randomness& random) {
    const Iterate from = optimizer.unflatten(slice(state, d, state.size() - d));
    const Real sample = manifold.losses.size() * random.uniform();
    Real loss = manifold.losses[0](from.x);
    for (std::size_t j = 1; j < manifold.losses.size(); ++j) {
      loss = select(sample < j, loss, manifold.losses[j](from.x));
    }
    const Iterate to = optimizer.step(from, gradient(loss, from.x), n);
    Vector at_k;
    for (std::size_t i = 0; i < d; ++i) {
      at_k.push_back(select(n <= k, to.x[i], state[i]));
    }
    return joined(at_k, to.flattened());
  };
  const auto observe = [&](const Vector& state) {
    const Vector at_k = slice(state, 0, d);
    return Vector{squared_norm(at_k - slice(state, d, d)), 2 * manifold.f(at_k) / L};
  };
  const Samples ends = sample_ends(
      draw, use, {start_at(joined(start, optimizer.start(start).flattened())), step, observe},
      2 * static_cast<std::size_t>(k));
  return proportion(within(ends, {0, 0}, bound).size(), ends.size()) >= ratio(99, 100);
}

const Registered mini_batches{{
    .id = "pl/theorem-1.3/mini-batches",
    .source = kassing_kruse("Theorem 1.3"),
    .statement =
        "with real mini-batches and a start near theta*, at least 99% of the paths converge "
        "to a minimum faster than (m + epsilon)^k, for m + epsilon = m^(3/4)",
    .evidence = Evidence::statistical,
    .rests_on = {"pl/step-bound"},
    .cases = 12,
    .samples = 4000,
    .check = most_paths_beat_a_slower_rate,
}};

}  // namespace
}  // namespace sgdcheck
