// Lemma 3.1, corrected. Here z = proj_N Φ(θ), z⁺ is z after a step, and B is {‖D‖ ≤ δ/γ}.
#include <sgdcheck/properties/pl/lemma_3_1.hpp>

#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck::lemma_3_1 {
namespace {

ChartStep any_step(Case& draw, Context& use) {
  const std::size_t departure = draw.pick("departure", {"none", "drift", "curvature", "both"});
  ChartStep step = random_chart_step(draw, use, static_cast<Departure>(departure));
  must_see_truncation(draw, step);
  return step;
}

/// As γ shrinks both sides tend to ‖z‖², so only the tightness of long steps means something.
Statement is_long(const ChartStep& step) {
  return squared_norm(step.z()) < 16 * square(step.gamma) * squared_norm(step.A * step.z());
}

Statement by_length(const ChartStep& step, const Statement& inequality) {
  return implies(is_long(step), inequality).named("gamma*|Az| > |z|/4") &&
         implies(!is_long(step), inequality).named("shorter steps");
}

Statement descends(Case& draw, Context& use) {
  const ChartStep step = any_step(draw, use);
  const ChartConstants c = least_constants(draw, step);
  const Real left = left_side(use, step);
  const Real right = right_side(use, c, forms(step));
  const Real noise_part = square(c.gamma * c.C2) * step.noise_variance();
  draw.must_see("an A that is not symmetric", !equal(step.A, transpose(step.A)));
  draw.must_see("a long and noisy step within 1% of the bound",
                is_long(step) && 10 * noise_part > right && 100 * left >= 99 * right);
  return by_length(step, left <= right);
}

const Registered lemma{{
    .id = "pl/lemma-3.1",
    .source = kassing_kruse("Lemma 3.1, corrected"),
    .statement = "E[1_B |z+|^2] <= |(Id - gamma*A)z|^2 + C_Phi2^2*gamma^2*sigma/2*<Az, z> + "
                 "K*|z|^2, where z and z+ are the normal part of a chart before and after a step, "
                 "and B is the event |D| <= delta/gamma",
    .evidence = Evidence::numeric,
    .rests_on = {"pl/lemma-3.1/20", "pl/lemma-3.1/23", "pl/lemma-3.1/27", "pl/lemma-3.1/29",
                 "pl/lemma-3.1/constant"},
    .cases = 600,
    .check = descends,
}};

// Not in the paper: linearise Φ, then apply Minkowski's inequality. Dropping 1_B from a square
// costs nothing, so no term in R/δ appears.
Statement sharper_bound(Case& draw, Context& use) {
  const ChartStep step = any_step(draw, use);
  const ChartConstants c = least_constants(draw, step);
  const Forms z = forms(step);
  const Real drift = sqrt(z.contracted) + c.gamma * c.F1 * sqrt(z.zz);
  const Real linear = sqrt(square(drift) + square(c.gamma * c.C2) * noise_bound(use, c, z));
  const Real remainder = c.gamma * c.C1 * sqrt((square(c.F2) + square(c.D2)) * z.zz);
  return by_length(step, left_side(use, step) <= square(linear + remainder));
}

const Registered minkowski{{
    .id = "pl/lemma-3.1/minkowski",
    .source = kassing_kruse("Lemma 3.1, sharpened"),
    .statement = "sqrt(E[1_B |z+|^2]) <= sqrt((|(Id - gamma*A)z| + gamma*C_f1*|z|)^2 + "
                 "gamma^2*C_Phi2^2*V) + gamma*C_Phi1*sqrt(C_f2^2 + C_D2^2)*|z|, where V is the "
                 "bound (vi) on E|D|^2",
    .evidence = Evidence::numeric,
    .cases = 300,
    .check = sharper_bound,
}};

Statement descends_on_parabola(Case& draw, Context& use) {
  const auto [step, c] = parabola_example(draw, use);
  must_see_truncation(draw, step);
  const Forms z = forms(step);
  const Vector residual = step.chart.J * step.gradient - step.A * step.z();
  return by_length(step, left_side(use, step) <= right_side(use, c, z)) &&
         (squared_norm(residual) <= square(c.F1) * z.zz).named("hypothesis (iv)") &&
         (squared_norm(step.gradient) <= square(c.F2) * z.zz).named("hypothesis (v)") &&
         (step.noise_variance() <= noise_bound(use, c, z)).named("hypothesis (vi)") &&
         (square(c.D2) == use(theory::noise_gain)(c.L, c.sigma, c.D1)).named("C_D2");
}

const Registered parabola{{
    .id = "pl/lemma-3.1/parabola",
    .source = kassing_kruse("Lemma 3.1, corrected"),
    .statement = "the lemma holds for f = (y - x^2/2)^2/2 and Phi = (x, y - x^2/2), with constants "
                 "that are valid on the whole square (-rho, rho)^2",
    .rests_on = {"pl/lemma-3.1"},
    .check = descends_on_parabola,
}};

Statement descends_on_line(Case& draw, Context& use) {
  if (draw.pick("chart", {"identity", "bump"}) == 0) {
    const auto [step, c] = line_example(draw, use, draw.real("lambda", anywhere()));
    return (left_side(use, step) <= right_side(use, c, forms(step))).named("identity chart");
  }
  const BumpExample bump = bump_example(draw, use);
  return (square(bump.z_after) <= right_side(use, bump.constants, forms(bump)))
      .named("chart with a bump");
}

const Registered line{{
    .id = "pl/lemma-3.1/line",
    .source = kassing_kruse("Lemma 3.1, corrected"),
    .statement = "the lemma holds on the one-dimensional families that refute its printed forms",
    .rests_on = {"pl/lemma-3.1"},
    .check = descends_on_line,
}};

}  // namespace
}  // namespace sgdcheck::lemma_3_1
