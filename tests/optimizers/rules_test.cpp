#include <sgdcheck/optimizers/rules.hpp>

#include <gtest/gtest.h>

#include <sgdcheck/fixtures/paths.hpp>
#include <sgdcheck/optimizers/linearised.hpp>

namespace sgdcheck {
namespace {

/// From x = 1 on x²/2, with the steps 1/2 and 1/4.
std::string after_two_steps(const Optimizer& optimizer) {
  Iterate iterate = optimizer.start({1});
  for (int n = 1; n <= 2; ++n) {
    iterate = optimizer.step(iterate, iterate.x, n);
  }
  return to_string(iterate.x[0]);
}

TEST(Optimizers, MatchStepsWorkedOnPaper) {
  const Schedule eta = polynomial_step(ratio(1, 2), 1);
  EXPECT_EQ(after_two_steps(gradient_descent(ratio(1, 2))), "1/4");
  EXPECT_EQ(after_two_steps(sgd(eta)), "3/8");
  EXPECT_EQ(after_two_steps(momentum_sgd(eta, ratio(1, 2))), "1/8");
  EXPECT_EQ(after_two_steps(divergent_momentum_sgd(eta, 1)), "39/64");
}

TEST(Optimizers, RulesRunOnPlainDoubles) {
  double x = 1;
  double v = 0.5;
  rules::momentum(x, v, 2.0, rules::step_size(1.0, 0.5, 16.0), 0.5);
  EXPECT_EQ(x, 0.25);
}

TEST(Optimizers, RejectBadMomentum) {
  EXPECT_THROW(momentum_sgd(constant_step(1), 1), std::invalid_argument);
  EXPECT_THROW(divergent_momentum_sgd(constant_step(1), 0), std::invalid_argument);
}

TEST(Optimizers, LinearisedCovarianceIsThatOfAllPaths) {
  const Matrix A{{2, 1}, {1, 3}};
  const Matrix G{{1, 0}, {2, 1}};
  const RandomField gradient = [&](const Vector& x) {
    Outcomes<Vector> outcomes = two_point(2).outcomes(2);
    for (Weighted<Vector>& outcome : outcomes) {
      outcome.value = A * x + G * outcome.value;
    }
    return outcomes;
  };
  const Schedule eta = polynomial_step(ratio(1, 3), 1);
  for (const Optimizer& optimizer :
       {sgd(eta), momentum_sgd(eta, ratio(1, 2)), divergent_momentum_sgd(eta, 2)}) {
    const Matrix error = covariance(all_paths(optimizer, gradient, {1, -1}, 3)) -
                         point_covariance(optimizer, A, G * transpose(G), 3);
    EXPECT_LT(frobenius_norm(error).to_double(), 1e-14) << optimizer.name;
  }
}

}  // namespace
}  // namespace sgdcheck
