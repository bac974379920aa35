#include <sgdcheck/optimizers/tuning.hpp>

#include <sgdcheck/optimizers/require.hpp>
#include <sgdcheck/theory/clt_momentum.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck {
namespace {

/// For 0 ≤ m < 1.
Real steps_per_digit(const Real& m) {
  if (m.is(0)) {
    return 0;
  }
  // Close to 1, m would lose its gap when rounded, and the gap is −log m to 100 digits.
  const Real gap = 1 - m;
  return log(Real(10)) / (holds(gap < pow(10, Real(-100))) ? gap : -log(m));
}

StepRates rates_at(const Real& gamma, const Real& mu, const Real& L, const Real& sigma) {
  require(gamma, gamma > 0, "the step size gamma must be positive");
  const Real m = theory::rate(gamma, mu, L, sigma);
  return {gamma, m, theory::phi(gamma, mu, L, sigma),
          holds(m < 1) ? std::optional(steps_per_digit(m)) : std::nullopt};
}

}  // namespace

Tuning tuning(const Real& mu, const Real& L, const Real& sigma, const std::optional<Real>& gamma) {
  require(mu, mu > 0, "the PL constant mu must be positive");
  require(L, L >= mu, "the smoothness constant L must be at least mu = " + to_string(mu));
  require(sigma, sigma >= 0, "the noise constant sigma must be at least 0");
  const Real m_star = theory::best_rate(mu, L, sigma);
  return {.mu = mu,
          .L = L,
          .sigma = sigma,
          .gamma_max = theory::max_step(mu, L, sigma),
          .is_noise_dominated = holds(sigma >= 2 * (L - mu)),
          .gamma_star = theory::best_step(mu, L, sigma),
          .m_star = m_star,
          .steps_per_digit = steps_per_digit(m_star),
          .phi_gamma_max = theory::phi_max_step(mu, L, sigma),
          .phi_gamma_star = theory::best_phi_step(mu, L, sigma),
          .phi_star = theory::best_phi(mu, L, sigma),
          .speedup = theory::speedup(mu, L, sigma),
          .beta_max = theory::max_momentum(mu, L),
          .at_gamma = gamma ? std::optional(rates_at(*gamma, mu, L, sigma)) : std::nullopt};
}

}  // namespace sgdcheck
