#include <gtest/gtest.h>

#include <sgdcheck/engine/evidence/verify.hpp>
#include <sgdcheck/fixtures/eigenbasis.hpp>
#include <sgdcheck/fixtures/himmelblau.hpp>
#include <sgdcheck/properties/clt/limit_laws.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>
#include <sgdcheck/theory/clt_momentum.hpp>

namespace sgdcheck {
namespace {

const Matrix A = Matrix::diagonal({2, 6});
const Matrix G{{1, 0}, {1, ratio(1, 2)}};
const Schedule eta = polynomial_step(ratio(1, 2), ratio(3, 5));

template <class Formula, class... Rest>
Matrix closed_form(const Formula& formula, const Matrix& hessian, const Matrix& S,
                   const Rest&... rest) {
  return entrywise(RealFormula::of(formula), diagonalise(hessian), S, rest...);
}

/// Compares long chains with a limit directly, with no recursion in between.
Verdict simulated_against(const Optimizer& optimizer, const Matrix& limit) {
  const auto check = [&](Case& draw, Context& /*use*/) {
    constexpr std::size_t steps = 4000;
    const StochasticGradient gradient = [](const Vector& x, Randomness& random) {
      return A * x + G * gaussian().sample(random, 2);
    };
    const Samples ends = simulate(chain(optimizer, gradient, start_at({0, 0})),
                                  {draw.samples(), steps}, {draw.noise_seed()});
    return is_standardised(whitened(ends, {0, 0}, eta(steps) * limit), "");
  };
  return verify({.id = "limit",
                 .evidence = Evidence::statistical,
                 .cases = 1,
                 .resolution = 0.12,
                 .samples = 30'000,
                 .check = check},
                {.shrink = false})
      .verdict;
}

const Matrix S = G * transpose(G);
Matrix Sigma() { return closed_form(theory::sgd_covariance, A, S); }

TEST(LimitCovariances, SimulationTellsSigmaFromTheSandwich) {
  EXPECT_EQ(simulated_against(sgd(eta), Sigma()), Verdict::supported);
  EXPECT_EQ(simulated_against(sgd(eta), inverse(A) * S * inverse(A)), Verdict::refuted);
}

TEST(LimitCovariances, SimulationTellsTheFactorOfMomentumFromWrongOnes) {
  const Real beta = ratio(1, 2);
  const Optimizer optimizer = momentum_sgd(eta, beta);
  EXPECT_EQ(simulated_against(optimizer, closed_form(theory::momentum_covariance, A, S, beta)),
            Verdict::supported);
  EXPECT_EQ(simulated_against(optimizer, Sigma()), Verdict::refuted);
  EXPECT_EQ(simulated_against(optimizer, 1 / (1 - square(beta)) * Sigma()), Verdict::refuted);
}

TEST(LimitCovariances, SimulationTellsGammaFromSigma) {
  const Optimizer optimizer = divergent_momentum_sgd(eta, 2);
  EXPECT_EQ(simulated_against(optimizer, closed_form(theory::divergent_covariance, A, S, Real(2))),
            Verdict::supported);
  EXPECT_EQ(simulated_against(optimizer, Sigma()), Verdict::refuted);
}

using Entries = std::array<double, 3>;

void expect_ten_digits(const Matrix& found, const Entries& expected) {
  const Entries entries{found(0, 0).to_double(), found(0, 1).to_double(), found(1, 1).to_double()};
  for (std::size_t k = 0; k < 3; ++k) {
    EXPECT_NEAR(entries.at(k) / expected.at(k), 1, 1e-10);
  }
}

TEST(LimitCovariances, HimmelblausMinimaHaveTheReferenceValues) {
  // A, S, Σ and Γ for r = 50.
  const std::array<std::array<Entries, 4>, 4> reference{{
      {{{74, 20, 34},
        {36, 24, 16},
        {.2003080585311, .1588601834349, .1418469509207},
        {.215122873346, .144045368620, .127032136106}}},
      {{{64.94949985400, 1.304777725191, 80.44094469562},
        {31.47474992700, -35.13480552338, 39.22047234781},
        {.2472456568438, -.2461007598292, .2477760926217},
        {.247918640112, -.242105641361, .247103109354}}},
      {{{116.2654879303, -28.24998497866, 88.23448202702},
        {57.13274396514, 49.63271392246, 43.11724101351},
        {.3274813172086, .3365808214740, .3520961753704},
        {.307267945372, .326552477287, .372309547207}}},
      {{{104.7850122157, 6.945207253464, 29.32457327736},
        {51.39250610786, -26.49790839907, 13.66228663868},
        {.2602006816190, -.2258936977404, .2864499267542},
        {.248062531000, -.159952528514, .298588077373}}},
  }};
  for (std::size_t i = 0; i < 4; ++i) {
    const Matrix hessian = himmelblau().A(himmelblau().minima.at(i));
    const Matrix noise = himmelblau().S(himmelblau().minima.at(i));
    expect_ten_digits(hessian, reference.at(i)[0]);
    expect_ten_digits(noise, reference.at(i)[1]);
    expect_ten_digits(closed_form(theory::sgd_covariance, hessian, noise), reference.at(i)[2]);
    expect_ten_digits(closed_form(theory::divergent_covariance, hessian, noise, Real(50)),
                      reference.at(i)[3]);
  }
}

TEST(LimitCovariances, HimmelblausFirstMinimumHasTheReferenceBoundsOnMomentum) {
  const Vector lambda = diagonalise(himmelblau().A(himmelblau().minima.at(0))).values;
  EXPECT_NEAR(theory::max_momentum(lambda[0], lambda[1]).to_double(), 0.04656147387397, 1e-12);
  EXPECT_NEAR(theory::momentum_threshold(lambda[1] / lambda[0]).to_double(), 0.1441263107561,
              1e-12);
}

}  // namespace
}  // namespace sgdcheck
