#include <sgdcheck/fixtures/laws.hpp>
#include <sgdcheck/optimizers/linearised.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>
#include <sgdcheck/theory/clt_displays.hpp>

namespace sgdcheck {
namespace {

// Increments over the block of steps from k² to (k + 1)², in one eigendirection, with unit noise.

/// Carries {Y, B} over step n: the factor on the block's start, and the variance added since.
Vector carry(const Optimizer& optimizer, const Real& lambda, const Vector& state, const Real& n) {
  const Real factor = optimizer.step(optimizer.start({1}), {lambda}, n).x[0];
  const Real kick = optimizer.step(optimizer.start({0}), {1}, n).x[0];
  return {factor * state[0], square(factor) * state[1] + square(kick)};
}

/// Bounds on E max |y_i − y_(k²)|², given E y_(k²)². The lower is the last increment. The upper is
/// Doob's inequality for the martingale y_i/Y_i, whose increment has the variance B/Y².
Vector bracket(const Vector& state, const Real& start_square) {
  const Real drift = square(1 - state[0]) * start_square;
  return {drift + state[1], 2 * drift + 8 * state[1] / square(state[0])};
}

Statement maximum_is_bracketed(Case& draw, Context& use) {
  const Real lambda = draw.positive("lambda");
  const Optimizer optimizer =
      use(sgd(polynomial_step(draw.real("eta", left_open(0, 1 / lambda)), 1)));
  const std::size_t k = draw.size("k", 1, 3);
  const Real y = draw.real("y", anywhere());
  const Real maximum = expectation(use(rademacher()).outcomes(2 * k), [&](const Vector& g) {
    Iterate at = optimizer.start({y});
    Real largest = 0;
    for (std::size_t i = 1; i <= 2 * k; ++i) {
      at = optimizer.step(at, {lambda * at.x[0] - g[i - 1]}, k * k + i);
      largest = max(largest, square(at.x[0] - y));
    }
    return largest;
  });
  Vector state{1, 0};
  for (std::size_t i = 1; i <= 2 * k; ++i) {
    state = carry(optimizer, lambda, state, k * k + i);
  }
  const Vector bounds = bracket(state, square(y));
  return (maximum <= bounds[1]).named("upper") && (bounds[0] <= maximum).named("lower");
}

const Registered maximum{{
    .id = "clt/b.6/maximum",
    .source = bonnerjee_han_wu("(B.6)"),
    .statement = "over all noise outcomes, the mean of the largest squared increment in a block "
                 "lies between that of the last increment and Doob's bound",
    .cases = 12,
    .check = maximum_is_bracketed,
}};

struct Decay {
  Real lambda;
  Schedule eta;
};

// The drift over a block, 2λη k^(1−2α), vanishes slowly near α = 1/2, so λη is kept small.
Decay draw_decay(Case& draw) {
  const Real lambda = draw.positive("lambda");
  const Real eta = draw.real("eta*lambda", closed(ratio(1, 100), ratio(1, 10))) / lambda;
  return {lambda, polynomial_step(eta, draw.real("alpha", open(ratio(1, 2), 1)))};
}

constexpr std::size_t block = 5'000;

/// The power of k, from the values at `block` and at twice that.
Real exponent(const Real& first, const Real& second) { return log(second / first) / log(Real(2)); }

// A block starts with the variance η_n Σ that (B.9) gives.
Statement noise_has_its_order(Case& draw, Context& use) {
  const Decay decay = draw_decay(draw);
  const Optimizer optimizer = use(sgd(decay.eta));
  const auto bounds = [&](std::size_t k) {
    const Vector state = run_recursion({1, 0}, 2 * k, [&](const Vector& before, const Real& i) {
      return carry(optimizer, decay.lambda, before, k * k + i);
    });
    return bracket(state,
                   decay.eta(k * k) * use(theory::sgd_covariance)(1, decay.lambda, decay.lambda));
  };
  const Vector first = bounds(block);
  const Vector second = bounds(2 * block);
  const Real expected = use(theory::noise_block_exponent)(decay.eta.alpha);
  return near(exponent(first[1], second[1]), expected, 1).named("upper") &&
         near(exponent(first[0], second[0]), expected, 1).named("lower");
}

const Registered signed_noise{{
    .id = "clt/b.6",
    .source = bonnerjee_han_wu("(B.6) and (C.9)"),
    .statement = "the mean of the largest squared increment of the signed noise sum in block k has "
                 "the order k^(1 - 4*alpha), from above and below",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/b.6/maximum", "clt/b.9"},
    .cases = 8,
    .resolution = 0.03,
    .check = noise_has_its_order,
}};

/// The square in (C.8) and (C.9) at the end of block k, where it is largest, for terms of the size
/// η_i^power. The steps are those of Z_n. The sum up to k² starts at its limit, η_n^power/λ.
Real absolute_sum(const Decay& decay, int power, std::size_t k) {
  const Vector end =
      run_recursion({1, 0}, 2 * k + 1, [&](const Vector& before, const Real& i) -> Vector {
        const Real eta = decay.eta(k * k + i);
        const Real factor = 1 - eta * decay.lambda;
        return {factor * before[0], factor * before[1] + pow(eta, 1 + power)};
      });
  return square((1 - end[0]) * pow(decay.eta(k * k), power) / decay.lambda + end[1]);
}

Real absolute_exponent(const Decay& decay, int power) {
  return exponent(absolute_sum(decay, power, block), absolute_sum(decay, power, 2 * block));
}

Statement velocity_has_its_order(Case& draw, Context& use) {
  const Decay decay = draw_decay(draw);
  return near(absolute_exponent(decay, 1), use(theory::velocity_block_exponent)(decay.eta.alpha),
              1);
}

const Registered velocity_part{{
    .id = "clt/c.8",
    .source = bonnerjee_han_wu("(C.8)"),
    .statement = "with |v_i| of the size eta_i, the square in (C.8) has the order k^(2 - 8*alpha)",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/z-recursion", "clt/b.2/rate"},
    .cases = 8,
    .resolution = 0.03,
    .check = velocity_has_its_order,
}};

Statement absolute_noise_decays_as_printed(Case& draw, Context& /*use*/) {
  const Decay decay = draw_decay(draw);
  const Real variance = draw.real("g^2", at_least(0));
  return variance * absolute_sum(decay, 0, 2 * block) <=
         pow(2, -2 * decay.eta.alpha) * variance * absolute_sum(decay, 0, block);
}

const Registered absolute_as_printed{{
    .id = "clt/c.9/as-printed",
    .source = bonnerjee_han_wu("(C.9)"),
    .statement = "for noise of constant size, the square in (C.9), written with |g|, falls like "
                 "k^(-2*alpha) or faster",
    .evidence = Evidence::numeric,
    .expected = Expectation::refuted,
    .known_cases = {{{"lambda", "1"}, {"eta*lambda", "1/10"}, {"alpha", "3/5"}, {"g^2", "1"}}},
    .check = absolute_noise_decays_as_printed,
}};

Statement absolute_noise_has_its_order(Case& draw, Context& /*use*/) {
  const Decay decay = draw_decay(draw);
  return near(absolute_exponent(decay, 0), 2 - 4 * decay.eta.alpha, 1);
}

const Registered absolute{{
    .id = "clt/c.9/absolute",
    .source = bonnerjee_han_wu("(C.9)"),
    .statement = "for |g| = 1, the square in (C.9) has the order k^(2 - 4*alpha)",
    .evidence = Evidence::numeric,
    .cases = 8,
    .resolution = 0.03,
    .check = absolute_noise_has_its_order,
}};

Statement exponents_are_summable(Case& draw, Context& use) {
  const Real alpha = draw.real("alpha", open(ratio(1, 2), 1));
  const Real noise = use(theory::noise_block_exponent)(alpha);
  const Real velocity = use(theory::velocity_block_exponent)(alpha);
  return (noise < -2 * alpha && -2 * alpha < -1).named("(B.6) and (C.9)") &&
         (velocity < 2 - 6 * alpha && 2 - 6 * alpha < -1).named("(C.8)") &&
         iff(2 - 4 * alpha < -1, ratio(3, 4) < alpha).named("(C.9) with |g|");
}

const Registered summable{{
    .id = "clt/c.9",
    .source = bonnerjee_han_wu("(B.6), (C.8) and (C.9)"),
    .statement = "with the noise summed with its signs, the true orders are below the printed "
                 "k^(-2*alpha) and k^(2 - 6*alpha), which are summable; with |g| the order is "
                 "summable only for alpha > 3/4",
    .evidence = Evidence::solver,
    .rests_on = {"clt/b.6", "clt/c.8", "clt/c.9/absolute"},
    .check = exponents_are_summable,
}};

}  // namespace
}  // namespace sgdcheck
