#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include <gtest/gtest.h>
#include <tbb/global_control.h>

#include <sgdcheck/engine/numbers/derivatives.hpp>
#include <sgdcheck/optimizers/minima/rows.hpp>

#include "../on_each_instruction_set.hpp"
#include "small_models.hpp"

namespace sgdcheck::minima {
namespace {

using Kind = NoiseVariable::Kind;

Samples ones(std::size_t dimension) {
  Samples point(dimension, 1);
  for (std::size_t j = 0; j < dimension; ++j) {
    point.coordinate(j)[0] = 1;
  }
  return point;
}

Vector sample(const Samples& samples, std::size_t i) { return from_doubles(sample_at(samples, i)); }

void expect_near(const Vector& actual, const Vector& expected) {
  ASSERT_EQ(actual.size(), expected.size());
  EXPECT_LE(norm(actual - expected).to_double(), 1e-12 * norm(expected).to_double());
}

/// E x·f(ξ) at x = 1, and the variance of f(ξ).
void expect_moments(const std::vector<NoiseVariable>& noise, Real (*f)(const Vector&), double mean,
                    double variance, bool is_exact, double tolerance = 1e-11) {
  const ExpectedLoss loss(
      model_of(1, noise, [f](const Vector& v) { return v[0] * f(slice(v, 1, v.size() - 1)); }));
  EXPECT_EQ(loss.is_exact(), is_exact);
  EXPECT_NEAR(loss.slopes(ones(1)).coordinate(1)[0], mean, tolerance * std::abs(mean));
  EXPECT_NEAR(loss.gradient_noise({1})[0], variance, tolerance * variance);
}

Real sum_of(const Vector& v) { return dot(v, Vector(v.size(), 1)); }

TEST(ExpectedLoss, AgreesWithRealOnShortAndLongTables) {
  const Samples points = scattered(2, 70);
  for (const std::size_t rows : {1, 5, 24, 65}) {
    const Model model = noisy_fit(rows, 1);
    const SmoothFunction risk(2, [&](const Vector& x) {
      Real sum;
      for (std::size_t k = 0; k < 2 * rows; ++k) {
        sum += model.loss(joined(joined(x, {k % 2 == 0 ? 1 : -1}), sample(*model.data, k / 2)));
      }
      return sum / (2 * rows);
    });
    const ExpectedLoss loss(model);
    for (const std::size_t i : {0, 33, 69}) {
      const Vector x = sample(points, i);
      expect_near(sample(loss.slopes(points), i), joined({risk(x)}, risk.gradient(x)));
      expect_near(slice(sample(loss.curvatures(points), i), 3, 4), risk.hessian(x).entries());
    }
  }
}

TEST(ExpectedLoss, GradientNoiseIsThatOfAllBatchesListed) {
  constexpr std::size_t rows = 30;
  const Model model = noisy_fit(rows, 2);
  const SmoothFunction one_row(5, model.loss);
  const auto slope = [&](int sign, std::size_t row) {
    return slice(one_row.gradient(joined({1, Real::floating(1), sign}, sample(*model.data, row))),
                 0, 2);
  };
  const auto covariance = [](const std::vector<Vector>& draws) {
    Vector mean(2);
    Matrix products = Matrix::zero(2);
    for (const Vector& draw : draws) {
      mean = mean + (1 / Real(draws.size())) * draw;
      products = products + (1 / Real(draws.size())) * outer(draw, draw);
    }
    return (products - outer(mean, mean)).entries();
  };
  std::vector<Vector> steps;
  for (std::size_t i = 0; i < rows; ++i) {
    for (std::size_t k = 0; k < 2 * rows; ++k) {
      const int sign = k % 2 == 0 ? 1 : -1;
      steps.push_back(ratio(1, 2) * (slope(sign, i) + slope(sign, k / 2)));
    }
  }
  const auto noise = ExpectedLoss(model).gradient_noise({1, 1});
  expect_near(from_doubles(noise), covariance(steps));
}

TEST(ExpectedLoss, IsExactForPolynomialsInFiftyNoiseVariables) {
  expect_moments(std::vector<NoiseVariable>(50, {Kind::normal, 1, 2}), sum_of, 50, 200, true);
  expect_moments(std::vector(50, standard_normal), squared_norm, 50, 100, true);
  expect_moments(std::vector<NoiseVariable>(50, {Kind::uniform, 0, 1}), squared_norm, 50.0 / 3,
                 50 * (1.0 / 5 - 1.0 / 9), true);
  expect_moments(
      std::vector(50, random_sign), [](const Vector& v) { return square(sum_of(v)); }, 50,
      2 * 50 * 49, true);
}

TEST(ExpectedLoss, IsExactForHighPowersProductsAndAnyFunctionOfSigns) {
  expect_moments(
      {standard_normal}, [](const Vector& v) { return pow(v[0], 6); }, 15, 10395 - 225, true);
  expect_moments(
      std::vector<NoiseVariable>(3, {Kind::normal, 1, 1}),
      [](const Vector& v) { return v[0] * v[1] * v[2]; }, 1, 7, true);
  expect_moments(
      std::vector(3, random_sign), [](const Vector& v) { return abs(sum_of(v)); }, 1.5, 0.75, true);
}

TEST(ExpectedLoss, EstimatesOtherFunctionsOfTheNoiseAndSaysSo) {
  const double mean = std::exp(0.5) * (std::exp(1) - 1);
  expect_moments(
      {standard_normal, {Kind::uniform, 0, 1}}, [](const Vector& v) { return exp(sum_of(v)); },
      mean, std::exp(2) * (std::exp(2) - 1) / 2 - mean * mean, false);
  expect_moments(
      std::vector<NoiseVariable>(16, {Kind::normal, 0, 0.25}),
      [](const Vector& v) { return cos(sum_of(v)); }, std::exp(-0.5),
      (1 + std::exp(-2)) / 2 - std::exp(-1), false, 0.03);
}

TEST(ExpectedLoss, IsUndefinedOnlyWhereTheLossIs) {
  const ExpectedLoss loss(model_of(1, {}, [](const Vector& v) { return log(v[0]); }));
  Samples points(1, 2);
  points.coordinate(0)[0] = -1;
  points.coordinate(0)[1] = 2;
  EXPECT_TRUE(std::isnan(loss.slopes(points).coordinate(1)[0]));
  EXPECT_TRUE(std::isnan(loss.curvatures(points).coordinate(2)[0]));
  EXPECT_EQ(loss.curvatures(points).coordinate(2)[1], -0.25);
  EXPECT_THROW(loss.slopes(ones(2)), std::invalid_argument);
}

TEST(ExpectedLoss, CountsEachOfManyRowsOnceOnAnyThreads) {
  constexpr std::size_t rows = 100001;
  Samples data(1, rows);
  std::iota(data.coordinate(0).begin(), data.coordinate(0).end(), 0.0);
  Model model =
      model_of(1, {standard_normal}, [](const Vector& v) { return v[0] * (v[1] + v[2]); });
  model.data = std::make_shared<const Samples>(data);
  const ExpectedLoss loss(model);
  const std::vector<double> slopes = values_of(loss.slopes(ones(1)));
  EXPECT_NEAR(slopes[1], 50000, 1e-8);
  EXPECT_NEAR(loss.gradient_noise({1})[0] / (1 + (1.0 * rows * rows - 1) / 12), 1, 1e-11);

  const ExpectedLoss fewer = on_fewer_rows(model, loss, 10000);
  EXPECT_DOUBLE_EQ(fewer.cost() / loss.cost(), 10000.0 / rows);
  EXPECT_NEAR(fewer.slopes(ones(1)).coordinate(1)[0], 50000, 6 * rows / std::sqrt(12 * 10000));

  const tbb::global_control one(tbb::global_control::max_allowed_parallelism, 1);
  EXPECT_EQ(values_of(loss.slopes(ones(1))), slopes);
}

}  // namespace
}  // namespace sgdcheck::minima
