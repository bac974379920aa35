// The problems that refute Theorems 1, 4 and 7 as printed do meet the printed assumptions.
#include <sgdcheck/fixtures/assumptions.hpp>
#include <sgdcheck/fixtures/edge_problems.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

using namespace assumption;

Statement meet_the_assumptions(Case& draw, Context& use) {
  const std::size_t family = draw.pick("family", {"kink", "quiet summit", "crater"});
  const Real t = draw.real("t", closed(0, 1));
  const Problem problem = family == 0   ? kinked_well(1 + 2 * t)
                          : family == 1 ? quiet_summit(t)
                                        : crater(t);
  // The suprema of the slope of F' are k² ≤ 9, 2.10808… and 2.522….
  const Real L = Vector{9, ratio(21'081, 10'000), ratio(253, 100)}[family];
  const Law law = use(rademacher());
  const Vector x{draw.real("x", anywhere().hitting({-2, 0, 1}))};
  const Vector h{draw.real("h", anywhere())};
  const Vector& a = problem.minima[draw.size("minimum", 0, problem.minima.size() - 1)];
  return is_smooth(problem, L, x, x + h).named("2.3") &&
         lists_the_minima(problem, problem.minima, x).named("2.1") &&
         attracts(problem, a, 1, ratio(1, 2), a + h).named("2.2") &&
         (has_lipschitz_noise(problem, law, 1, x, x + h) && is_unbiased(problem, law, x))
             .named("2.4");
}

// The quiet summit has the F of W1, so it meets Assumption 3.1 as W1 does.
const Registered counterexamples{{
    .id = "clt/assumptions/counterexamples",
    .source = bonnerjee_han_wu("Assumptions 2.1 to 2.4"),
    .statement = "the kinked well, W with noise that may vanish at its maximum, and "
                 "x^2/(1 + (w*x)^4) meet Assumptions 2.1 to 2.4, with mu = 1 and gamma = 1/2",
    .rests_on = {"clt/assumption-3.1"},
    .check = meet_the_assumptions,
}};

}  // namespace
}  // namespace sgdcheck
