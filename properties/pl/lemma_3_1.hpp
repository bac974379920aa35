#pragma once

#include <sgdcheck/fixtures/charts_global.hpp>
#include <sgdcheck/theory/pl_descent_lemma.hpp>

// What the claims on Lemma 3.1 share: its two sides, and its formulas at a set of constants.
namespace sgdcheck::lemma_3_1 {

/// ‖(Id − γA)z‖², ⟨Az, z⟩ and ‖z‖².
struct Forms {
  Real contracted;
  Real Azz;
  Real zz;
};

inline Forms forms(const Real& gamma, const Matrix& A, const Vector& z) {
  const Vector Az = A * z;
  return {squared_norm(z - gamma * Az), dot(Az, z), squared_norm(z)};
}

inline Forms forms(const ChartStep& step) { return forms(step.gamma, step.A, step.z()); }

inline Forms forms(const BumpExample& bump) {
  return forms(bump.constants.gamma, Matrix::diagonal({bump.A}), {bump.z});
}

/// E[1_B ‖z⁺‖²] under the reference SGD, summed over the noise's outcomes.
inline Real left_side(Context& use, const ChartStep& step) {
  const Optimizer optimizer = use(sgd(constant_step(step.gamma)));
  return step.mean_on_B([&](const Vector& D) { return squared_norm(step.z_after(optimizer, D)); });
}

inline Real K(Context& use, const ChartConstants& c) {
  return use(theory::descent_error)(c.gamma, c.delta, c.R, c.L, c.C1, c.C2, c.F1, c.F2, c.D1, c.D2);
}

inline Real right_side(Context& use, const ChartConstants& c, const Forms& z) {
  return use(theory::descent_bound)(c.gamma, c.sigma, c.C2, K(use, c), z.contracted, z.Azz, z.zz);
}

inline Real noise_bound(Context& use, const ChartConstants& c, const Forms& z) {
  return use(theory::chart_noise_bound)(c.sigma, c.D1, z.Azz, z.zz);
}

inline Real chart_error(Context& use, const ChartConstants& c) {
  return use(theory::chart_error)(c.gamma, c.C1, c.C2, c.F2, c.D2);
}

inline Real drift_error(Context& use, const ChartConstants& c) {
  return use(theory::drift_error)(c.C1, c.F1, c.F2, c.D2);
}

inline Real truncation_bias(Context& use, const ChartConstants& c) {
  return use(theory::truncation_bias)(c.gamma, c.delta, c.R, c.C2, c.D2);
}

inline Real gradient_error(Context& use, const ChartConstants& c) {
  return use(theory::gradient_error)(c.gamma, c.delta, c.R, c.L, c.C1, c.C2, c.F1, c.F2, c.D2);
}

inline Real noise_error(Context& use, const ChartConstants& c) {
  return use(theory::noise_error)(c.gamma, c.delta, c.R, c.C1, c.C2, c.F2, c.D2);
}

inline void must_see_truncation(Case& draw, const ChartStep& step) {
  draw.must_see("noise that is cut off", fact(step.kept().size() < step.noise.size()));
}

}  // namespace sgdcheck::lemma_3_1
