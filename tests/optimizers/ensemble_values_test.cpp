#include <array>
#include <cmath>
#include <limits>
#include <random>

#include <gmock/gmock.h>

#include <sgdcheck/engine/numbers/derivatives.hpp>
#include <sgdcheck/optimizers/chains.hpp>

#include "on_each_instruction_set.hpp"

namespace sgdcheck {
namespace {

constexpr double inf = std::numeric_limits<double>::infinity();
constexpr double nan = std::numeric_limits<double>::quiet_NaN();

Vector sample(const Samples& samples, std::size_t i) { return from_doubles(sample_at(samples, i)); }

class EnsembleValues : public OnEachInstructionSet {
 protected:
  /// Replays the runner's own draws through the step on Real. The step must use all its draws.
  static void expect_agreement_with_real(Process process, std::size_t steps) {
    constexpr std::size_t chains = 3;
    process.observe = {};
    const Samples starts = run(process, {chains, 0});
    const Samples ends = run(process, {chains, steps});

    const Vector state = variables("state", starts.dimension());
    const Real n = Real::variable("n");
    Randomness random;
    const Vector next = process.step(state, n, random);
    const Tape step(joined(joined(state, {n}), joined(random.gaussians(), random.uniforms())),
                    next);
    const Process draws = latest_draws(random.gaussians().size(), random.uniforms().size());

    for (std::size_t i = 0; i < chains; ++i) {
      Vector x = sample(starts, i);
      for (std::size_t k = 1; k <= steps; ++k) {
        x.push_back(Real::floating(static_cast<double>(k)));
        x = step(joined(x, sample(run(draws, {chains, k}), i)));
        for (Real& coordinate : x) {
          coordinate = Real::floating(coordinate.to_double());
        }
      }
      for (std::size_t j = 0; j < x.size(); ++j) {
        const double expected = x[j].to_double();
        ASSERT_NEAR(ends.coordinate(j)[i], expected, 1e-10 * (1 + std::abs(expected))) << j;
      }
    }
  }

  /// The operation on per-chain operands with the given values.
  static double computed(Op op, const std::vector<double>& operands) {
    Vector start;
    for (const double operand : operands) {
      start.push_back(Real::floating(operand));
    }
    const Process process{
        start_at(start),
        [](const Vector& x, const Real& /*n*/, Randomness& /*random*/) { return x; },
        [op](const Vector& x) { return Vector{sgdcheck::apply(op, x)}; }};
    return run(process, {1, 1}).coordinate(0)[0];
  }
};

/// An operation on earlier terms, kept inside its domain and away from ties.
Real random_term(const Vector& terms, const Real& n, std::mt19937& engine) {
  const auto pick = [&] { return terms[engine() % terms.size()]; };
  const Real a = pick();
  const Real b = pick();
  const Real c = pick();
  const Real positive = 1 + b * b;
  const Real small = static_cast<int>(engine() % 9) - 4;
  const Vector choices{-a,
                       abs(a),
                       sqrt(positive),
                       exp(sin(a)),
                       log(positive),
                       sin(a),
                       cos(a),
                       tanh(a),
                       atan(a),
                       a + b,
                       a - b,
                       a * b,
                       a / positive,
                       a / positive + c / positive,
                       a / n,
                       small * a,
                       pow(positive, cos(a)),
                       pow(positive, small / 2),
                       pow(a, 3),
                       min(a, b),
                       max(a, b),
                       a * b - c,
                       c - a * b,
                       -a - b,
                       a * b + small * c + a * c - b * a * 2,
                       2 * a + small * b - a,
                       sgdcheck::apply(Op::if_less, std::array{a, b + ratio(1, 97), c, a}),
                       sgdcheck::apply(Op::if_equal, std::array<Real, 4>{n, 2, a, b})};
  return choices[engine() % choices.size()];
}

TEST_P(EnsembleValues, RandomTermsAgreeWithReal) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    const auto step = [seed](const Vector& x, const Real& n, Randomness& random) {
      std::mt19937 engine(seed);
      Vector terms = joined(x, {1 / n, ratio(3, 4), random.gaussian(), random.uniform()});
      Vector next{random.gaussians()[0], random.uniforms()[0]};
      for (int i = 0; i < 20; ++i) {
        terms.push_back(random_term(terms, n, engine));
      }
      while (next.size() < x.size()) {
        next.push_back(terms[engine() % terms.size()]);
      }
      return next;
    };
    expect_agreement_with_real({start_in_box(Vector(8, -1), Vector(8, 1)), step}, 1 + seed % 2);
  }
}

TEST_P(EnsembleValues, OptimizersAgreeWithReal) {
  const StochasticGradient noisy = [](const Vector& x, Randomness& random) {
    return gradient(square(x[0] * x[1] - 1) + random.gaussian() * squared_norm(x), x);
  };
  const Schedule schedule = polynomial_step(ratio(1, 20), ratio(13, 20));
  for (const Optimizer& optimizer :
       {sgd(schedule), momentum_sgd(schedule, ratio(9, 10)), divergent_momentum_sgd(schedule, 3)}) {
    SCOPED_TRACE(optimizer.name);
    expect_agreement_with_real(chain(optimizer, noisy, start_in_box({-1, -1}, {1, 1})), 75);
  }
}

TEST_P(EnsembleValues, CoordinatesMayTradePlaces) {
  const auto step = [](const Vector& x, const Real& n, Randomness& /*random*/) {
    return Vector{x[1], x[2], x[0], x[3], n, x[0] + x[4], x[0] + x[4]};
  };
  for (std::size_t steps = 0; steps < 12; ++steps) {
    expect_agreement_with_real({start_in_box(Vector(7), Vector(7, 1)), step}, steps);
  }
}

TEST_P(EnsembleValues, LongTapesAgreeWithReal) {
  const StochasticGradient least_squares = [](const Vector& x, Randomness& /*random*/) {
    Real loss;
    for (int row = 1; row <= 300; ++row) {
      loss += square(dot({ratio(row, 301), ratio(row % 7, 7), ratio(-1, row)}, x) - row % 3);
    }
    return gradient(loss, x);
  };
  expect_agreement_with_real(
      chain(gradient_descent(ratio(1, 1000)), least_squares, start_at({1, 2, 3})), 3);
}

TEST_P(EnsembleValues, FunctionsFollowTheStandardLibraryOnAllDoubles) {
  const auto expect = [](Op op, const std::vector<double>& operands, double expected) {
    const double tolerance = std::isfinite(expected) ? 1e-12 * std::abs(expected) : 0;
    EXPECT_THAT(computed(op, operands), testing::NanSensitiveDoubleNear(expected, tolerance))
        << static_cast<int>(op) << " of " << testing::PrintToString(operands);
  };
  const std::array values{-inf, -1e300, -720.0, -3.0,  -0.3, 0.0,   1e-310, 1e-20,
                          1.0,  2.5,    709.0,  720.0, 1e9,  1e308, inf,    nan};
  for (const double a : values) {
    expect(Op::sqrt, {a}, std::sqrt(a));
    expect(Op::exp, {a}, std::exp(a));
    expect(Op::log, {a}, std::log(a));
    expect(Op::sin, {a}, std::sin(a));
    expect(Op::cos, {a}, std::cos(a));
    expect(Op::tanh, {a}, std::tanh(a));
    expect(Op::atan, {a}, std::atan(a));
    for (const double b : values) {
      const bool undefined = std::isunordered(a, b);
      expect(Op::power, {a, b}, undefined ? nan : std::pow(a, b));
      expect(Op::min, {a, b}, undefined ? nan : std::min(a, b));
      expect(Op::max, {a, b}, undefined ? nan : std::max(a, b));
      expect(Op::if_less, {a, b, 1, 0}, undefined ? nan : static_cast<double>(a < b));
      expect(Op::if_equal, {a, b, 1, 0}, undefined ? nan : static_cast<double>(a == b));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, EnsembleValues, testing::ValuesIn(instruction_sets()),
                         instruction_set_name);

}  // namespace
}  // namespace sgdcheck
