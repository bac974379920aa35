#include <sgdcheck/fixtures/linear_path.hpp>
#include <sgdcheck/fixtures/matrices.hpp>
#include <sgdcheck/optimizers/linearised.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_displays.hpp>
#include <sgdcheck/theory/clt_momentum.hpp>

namespace sgdcheck {
namespace {

/// S_n and T_n: linearised momentum SGD less its projected twin on the same noise. The ball, of
/// radius γ, holds the whole free path, as on the paper's event A_k.
struct Gaps {
  Spectral A;
  Real beta;
  Schedule eta;
  Real gamma;
  std::size_t n = 0;
  std::vector<Vector> S;
  std::vector<Vector> T;
};

Gaps draw_gaps(Case& draw, Context& use, std::size_t least_steps) {
  const std::size_t d = draw.size("d", 1, 2);
  Gaps gaps{.A = positive_definite(draw, d, 1), .beta = draw.real("beta", right_open(0, 1))};
  gaps.eta = polynomial_step(draw.real("eta", left_open(0, 1 / max(gaps.A.values))), 1);
  gaps.n = draw.size("n", least_steps, 4);
  const Matrix A = gaps.A.matrix();
  const Optimizer optimizer = use(momentum_sgd(gaps.eta, gaps.beta));
  const LinearPath free = draw_linear_path(draw, optimizer, A, gaps.n);
  gaps.gamma = 1;
  for (const Iterate& iterate : free.iterates) {
    gaps.gamma = max(gaps.gamma, max(norm(iterate.x), norm(iterate.v())));
  }

  const auto project = [&](const Vector& x) { return gaps.gamma / max(gaps.gamma, norm(x)) * x; };
  Iterate twin = draw_start(draw, optimizer, d, "twin ");
  Real longest = 0;
  for (std::size_t n = 0; n <= gaps.n; ++n) {
    if (n > 0) {
      twin = optimizer.step(twin, A * twin.x - free.noise[n], n);
      longest = norm(twin.x);
    }
    twin = optimizer.start(project(twin.x), project(twin.v()));
    gaps.S.push_back(free.iterates[n].x - twin.x);
    gaps.T.push_back(free.iterates[n].v() - twin.v());
  }
  draw.must_see("the last step is projected", longest > gaps.gamma);
  return gaps;
}

Statement point_gap_steps(Case& draw, Context& use) {
  const auto [A, beta, eta, gamma, n, S, T] = draw_gaps(draw, use, 1);
  return squared_norm(S[n]) <=
         squared_norm(S[n - 1] - eta(n) * (A.matrix() * S[n - 1]) - beta * T[n - 1]);
}

const Registered point_gap{{
    .id = "clt/c.10",
    .source = bonnerjee_han_wu("(C.10)"),
    .statement =
        "|S_n| <= |(I - eta_n*A) S_(n-1) - beta*T_(n-1)| while the free iterates are in the ball",
    .evidence = Evidence::numeric,
    .cases = 40,
    .check = point_gap_steps,
}};

template <std::size_t lag>
Statement velocity_gap_steps(Case& draw, Context& use) {
  const auto [A, beta, eta, gamma, n, S, T] = draw_gaps(draw, use, 1);
  return squared_norm(T[n]) <= squared_norm(beta * T[n - 1] + eta(n) * (A.matrix() * S[n - lag]));
}

const Registered velocity_gap_as_printed{{
    .id = "clt/c.11/as-printed",
    .source = bonnerjee_han_wu("(C.11)"),
    .statement = "|T_n| <= |beta*T_(n-1) + eta_n*A*S_n|",
    .evidence = Evidence::numeric,
    .expected = Expectation::refuted,
    .known_cases = {{{"d", "1"},
                     {"lambda1", "1"},
                     {"lambda_max", "1"},
                     {"beta", "0"},
                     {"eta", "1/2"},
                     {"n", "1"},
                     {"x11", "1"}}},
    .check = velocity_gap_steps<0>,
}};

const Registered velocity_gap{{
    .id = "clt/c.11",
    .source = bonnerjee_han_wu("(C.11)"),
    .statement =
        "|T_n| <= |beta*T_(n-1) + eta_n*A*S_(n-1)| while the free iterates are in the ball",
    .evidence = Evidence::numeric,
    .cases = 40,
    .check = velocity_gap_steps<1>,
}};

Statement velocity_gap_unrolls(Case& draw, Context& use) {
  const auto [A, beta, eta, gamma, n, S, T] = draw_gaps(draw, use, 1);
  Real bound = pow(beta, n) * norm(T[0]);
  for (std::size_t i = 1; i <= n; ++i) {
    bound += 2 * gamma * max(A.values) * pow(beta, n - i) * eta(i);
  }
  return norm(T[n]) <= bound;
}

const Registered unrolled{{
    .id = "clt/c.12",
    .source = bonnerjee_han_wu("(C.12)"),
    .statement =
        "|T_n| <= beta^n*|T_0| + C*(the sum of beta^(n-i)*eta_i), with C = 2*gamma*lambda_max",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/c.11"},
    .cases = 40,
    .check = velocity_gap_unrolls,
}};

// The sum is the velocity of momentum SGD under the constant gradient 1.
Statement geometric_sum_follows_the_step(Case& draw, Context& use) {
  const Real beta = draw.real("beta", closed(0, ratio(19, 20)));
  const Schedule eta =
      polynomial_step(draw.positive("eta"), draw.real("alpha", open(ratio(1, 2), 1)));
  const Optimizer optimizer = use(momentum_sgd(eta, beta));
  constexpr int steps = 10'000;
  const Vector end = run_recursion({0, 0}, steps, [&](const Vector& state, const Real& n) {
    return optimizer.step(optimizer.unflatten(state), {1}, n).flattened();
  });
  return near(end[1], use(theory::effective_step)(eta(steps), beta));
}

const Registered rate{{
    .id = "clt/c.12/rate",
    .source = bonnerjee_han_wu("(C.12)"),
    .statement = "the sum of beta^(n-i)*eta_i is asymptotic to eta_n/(1 - beta)",
    .evidence = Evidence::numeric,
    .cases = 8,
    .resolution = 0.01,
    .check = geometric_sum_follows_the_step,
}};

Statement bound_is_the_sum_of_its_steps(Case& draw, Context& use) {
  const Real low = draw.positive("lambda_min");
  const Real high = draw.real("lambda_max", at_least(low));
  const Real beta = draw.real("beta", right_open(0, 1));
  const Real eta = draw.positive("eta");
  const Real s = draw.real("|S|", at_least(0));
  const Real t = draw.real("|T|", at_least(0));
  const Real b = use(theory::velocity_weight)(beta);
  const Real next_t = beta * t + eta * high * s;
  const Real next_s = (1 - eta * low) * s + beta * next_t;
  const Real slack = b * (square(1 - beta) + eta * high * beta) * t;
  const RealFormula bound = use(theory::gap_step);
  return (bound(s + b * t, t, eta, beta, low, high) == next_s + b * next_t + slack)
             .named("the sum") &&
         iff(bound(1, 0, eta, beta, low, high) < 1,
             use(theory::momentum_feedback)(beta) < low / high)
             .named("contraction");
}

const Registered coefficients{{
    .id = "clt/c.13/coefficients",
    .source = bonnerjee_han_wu("(C.13)"),
    .statement = "(C.13) is the sum of (C.10), the printed (C.11) and a term that is not negative; "
                 "its factor is below 1 if and only if (2*beta - beta^2)/(1 - beta) < 1/kappa",
    .evidence = Evidence::solver,
    .check = bound_is_the_sum_of_its_steps,
}};

// The corrected (C.11) brings η_(n−1) |S_(n−2)| where the paper has η_n |S_(n−1)|. The remainder
// pays for the difference.
Statement weighted_gap_steps(Case& draw, Context& use) {
  const auto [A, beta, eta, gamma, n, S, T] = draw_gaps(draw, use, 2);
  const Real b = use(theory::velocity_weight)(beta);
  const Real remainder = use(theory::momentum_feedback)(beta) * max(A.values) *
                         (eta(n - 1) * norm(S[n - 2]) - eta(n) * norm(S[n - 1]));
  const Real before = norm(S[n - 1]) + b * norm(T[n - 2]);
  return norm(S[n]) + b * norm(T[n - 1]) <=
         use(theory::gap_step)(before, norm(T[n - 2]), eta(n), beta, min(A.values), max(A.values)) +
             remainder;
}

const Registered weighted_gap{{
    .id = "clt/c.13",
    .source = bonnerjee_han_wu("(C.13)"),
    .statement = "W_n obeys (C.13) on projected paths, with the remainder (2*beta - beta^2)/(1 - "
                 "beta)*lambda_max*(eta_(n-1)*|S_(n-2)| - eta_n*|S_(n-1)|)",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/c.10", "clt/c.11", "clt/c.13/coefficients"},
    .cases = 40,
    .check = weighted_gap_steps,
}};

}  // namespace
}  // namespace sgdcheck
