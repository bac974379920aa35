// Assumption 2.4 lets the noise vanish: at a maximum, or in some direction at a minimum.
#include <sgdcheck/fixtures/edge_problems.hpp>
#include <sgdcheck/fixtures/eigenbasis.hpp>
#include <sgdcheck/fixtures/matrices.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>

namespace sgdcheck {
namespace {

/// The method of Theorem 1, 4 or 7, for one step of any size. On W, (3.1) allows β ≤ 1/10.
Optimizer method_of(int theorem, Case& draw) {
  const Schedule step = constant_step(draw.positive("eta"));
  if (theorem == 1) {
    return sgd(step);
  }
  return theorem == 4 ? momentum_sgd(step, draw.real("beta", closed(0, ratio(1, 10))))
                      : divergent_momentum_sgd(step, draw.positive("r"));
}

// A start that the method never leaves is its own limit, so it has to be a minimum.
Claim stuck(int theorem) {
  const std::string number = std::to_string(theorem);
  return {
      .id = "clt/theorem-" + number + "/as-printed/stuck-start",
      .source = bonnerjee_han_wu("Theorem " + number),
      .statement =
          "on W with noise, a start that is no minimum is not a fixed point of the "
          "method, as it must not be if the limit is to be a minimum",
      .expected = Expectation::refuted,
      .rests_on = {"clt/assumptions/counterexamples", "clt/stuck-start"},
      .cases = 1000,
      .known_cases = {{{"s", "0"}, {"x", "0"}}},
      .check =
          [theorem](Case& draw, Context& use) {
            const Problem problem = quiet_summit(draw.integer("s", 0, 1));
            const Vector x{draw.real("x", open(-2, 1).hitting({0}))};
            const Optimizer optimizer = use(method_of(theorem, draw));
            const Iterate start = optimizer.start(x);
            std::vector<Statement> stays;
            for (const auto& [probability, xi] : use(rademacher()).outcomes(1)) {
              const Iterate next = optimizer.step(start, problem.gradient(x, xi), 1);
              stays.push_back(equal(next.flattened(), start.flattened()));
            }
            return !all_of(std::move(stays));
          },
  };
}

const Registered stuck_1{stuck(1)};
const Registered stuck_4{stuck(4)};
const Registered stuck_7{stuck(7)};

Statement only_noise_frees_the_start(Case& draw, Context& use) {
  const Real s = draw.real("s", closed(0, 1));
  const Real xi = draw.real("xi", anywhere().hitting({0}));
  const Real eta = draw.positive("eta");
  const Real beta = draw.real("beta", right_open(0, 1));
  const Real r = draw.positive("r");
  const Problem problem = quiet_summit(s);
  std::vector<Statement> parts{(problem.A({0})(0, 0) < 0).named("0 is a maximum")};
  const Schedule step = constant_step(eta);
  for (const Optimizer& optimizer :
       {use(sgd(step)), use(momentum_sgd(step, beta)), use(divergent_momentum_sgd(step, r))}) {
    const Iterate start = optimizer.start({0});
    const Iterate next = optimizer.step(start, problem.gradient({0}, {xi}), 1);
    parts.push_back(
        iff(equal(next.flattened(), start.flattened()), s * xi == 0).named(optimizer.name));
  }
  return all_of(std::move(parts));
}

const Registered fixed_point{{
    .id = "clt/stuck-start",
    .source = bonnerjee_han_wu("(1.2), (1.3) and (3.3)"),
    .statement = "for every step size, each method stays at rest on the maximum of W exactly if "
                 "the noise there is 0",
    .evidence = Evidence::solver,
    .check = only_noise_frees_the_start,
}};

/// F = ½⟨Ax, x⟩ with the gradient noise Gξ.
struct NoisyQuadratic {
  Spectral A;
  Matrix G;

  /// Σ of Theorem 1, or Γ of Theorem 7.
  Matrix limit_covariance(int theorem, Case& draw, Context& use) const {
    const Matrix S = G * transpose(G);
    return theorem == 1 ? entrywise(use(theory::sgd_covariance), A, S)
                        : entrywise(use(theory::divergent_covariance), A, S, draw.positive("r"));
  }
};

NoisyQuadratic noisy_quadratic(Case& draw) {
  const std::size_t d = draw.size("d", 2, 3);
  Vector eigenvalues;
  for (std::size_t i = 1; i <= d; ++i) {
    eigenvalues.emplace_back(draw.integer("lambda" + std::to_string(i), 1, 4));
  }
  return {with_random_basis(draw, eigenvalues), noise_factor(draw, d, draw.size("rank", 1, 2))};
}

// From the minimum, the iterates stay in the range of this covariance for ever. If that is not the
// whole space, no other matrix could make them standard normal either.
Claim singular(int theorem) {
  const std::string number = std::to_string(theorem);
  return {
      .id = "clt/theorem-" + number + "/as-printed/singular-covariance",
      .source = bonnerjee_han_wu("Theorem " + number),
      .statement =
          "on a quadratic with additive noise the limit covariance is invertible, as it "
          "must be to have an inverse square root",
      .expected = Expectation::refuted,
      .rests_on = {"clt/singular-covariance"},
      .cases = 300,
      .known_cases = {{{"d", "2"},
                       {"lambda1", "1"},
                       {"lambda2", "2"},
                       {"rank", "1"},
                       {"turn12", "0"},
                       {"G11", "1"},
                       {"G21", "0"}}},
      .check =
          [theorem](Case& draw, Context& use) {
            const Matrix limit = noisy_quadratic(draw).limit_covariance(theorem, draw, use);
            return Real(rank(limit)) == limit.rows();
          },
  };
}

const Registered singular_1{singular(1)};
const Registered singular_7{singular(7)};

Statement has_the_controllable_range(Case& draw, Context& use) {
  const NoisyQuadratic problem = noisy_quadratic(draw);
  const Matrix A = problem.A.matrix();
  const Matrix S = problem.G * transpose(problem.G);
  // For d ≤ 3, its range is spanned by G, AG and A²G.
  const Matrix gramian = S + A * (S + A * S * A) * A;
  const std::size_t reach = rank(gramian);
  draw.must_see("controllable with S of rank one", fact(rank(S) == 1 && reach == A.rows()));
  draw.must_see("not controllable", fact(reach < A.rows()));

  // Positive semidefinite matrices have the same range if their sum has no greater rank.
  const auto same_range = [&](const Matrix& limit) {
    return fact(rank(limit) == reach && rank(limit + gramian) == reach);
  };
  const Optimizer optimizer = use(divergent_momentum_sgd(constant_step(draw.positive("eta")), 1));
  const Vector x = gramian * draw.vector("x", A.rows());
  const Vector gradient = A * x + problem.G * draw.vector("xi", problem.G.columns());
  const Iterate next =
      optimizer.step(optimizer.start(x, gramian * draw.vector("v", A.rows())), gradient, 1);
  return same_range(problem.limit_covariance(1, draw, use)).named("Sigma") &&
         same_range(problem.limit_covariance(7, draw, use)).named("Gamma") &&
         same_range(gramian + outer(gradient, gradient) + outer(next.x, next.x) +
                    outer(next.v(), next.v()))
             .named("the gradient and the step stay in it");
}

const Registered controllable{{
    .id = "clt/singular-covariance",
    .source = bonnerjee_han_wu("Theorems 1 and 7"),
    .statement = "the range of Sigma and of Gamma is spanned by S, A*S, A^2*S, ..., and iterates "
                 "in it stay in it; so both are invertible exactly if (A, S) is controllable",
    .rests_on = {"clt/lyapunov-solution"},
    .cases = 60,
    .check = has_the_controllable_range,
}};

}  // namespace
}  // namespace sgdcheck
