#include <sgdcheck/fixtures/matrices.hpp>
#include <sgdcheck/fixtures/paths.hpp>
#include <sgdcheck/fixtures/quadratic.hpp>
#include <sgdcheck/optimizers/linearised.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_displays.hpp>

namespace sgdcheck {
namespace {

/// The right side of (B.2). As printed, every inner product starts at k = 1.
Real unrolled(const Real& start, const Schedule& eta, const Real& c, const Real& C, int n,
              bool as_printed) {
  const auto product_from = [&](int first) {
    Real product = 1;
    for (int k = first; k <= n; ++k) {
      product *= 1 - eta(k) * c;
    }
    return product;
  };
  Real sum = start * product_from(1);
  for (int i = 1; i <= n; ++i) {
    sum += C * square(eta(i)) * product_from(as_printed ? 1 : i + 1);
  }
  return sum;
}

template <bool as_printed>
Statement unrolls_the_recursion(Case& draw, Context& use) {
  const Real c = draw.positive("c");
  const Real C = draw.real("C", at_least(0));
  const Schedule eta = polynomial_step(draw.real("eta", open(0, 1 / c)), 1);
  const Real start = draw.real("u0", at_least(0));
  const int n = draw.integer("n", 1, 6);
  Real u = start;
  for (int i = 1; i <= n; ++i) {
    u = use(theory::mean_square_bound_step)(u, eta(i), c, C);
  }
  const Real bound = unrolled(start, eta, c, C, n, as_printed);
  return as_printed ? u <= bound : u == bound;
}

const Registered printed{{
    .id = "clt/b.2/as-printed",
    .source = bonnerjee_han_wu("(B.2)"),
    .statement = "u_n = (1 - eta_n*c)*u_(n-1) + C*eta_n^2 is at most the sum (B.2) with inner "
                 "products over k = 1..n",
    .expected = Expectation::refuted,
    .known_cases = {{{"c", "1"}, {"C", "1"}, {"eta", "1/2"}, {"u0", "0"}, {"n", "1"}}},
    .check = unrolls_the_recursion<true>,
}};

const Registered corrected{{
    .id = "clt/b.2",
    .source = bonnerjee_han_wu("(B.2)"),
    .statement = "u_n = (1 - eta_n*c)*u_(n-1) + C*eta_n^2 equals the sum (B.2) with inner products "
                 "over k = i+1..n",
    .check = unrolls_the_recursion<false>,
}};

Statement bounds_sgd(Case& draw, Context& use) {
  const std::size_t d = draw.size("d", 1, 2);
  const Quadratic f(positive_definite(draw, d, 2));
  Outcomes<Vector> noise = use(rademacher()).outcomes(d);
  const Schedule eta =
      polynomial_step(draw.real("eta", left_open(0, 1 / max(f.spectrum.values))), 1);
  const Vector x = draw.vector("x", d);
  const int n = draw.integer("n", 1, 3);
  const RandomField gradient = noisy_gradient(f, [&](const Vector& /*x*/) { return noise; });
  return mean_square(all_paths(use(sgd(eta)), gradient, x, n)) <=
         unrolled(squared_norm(x), eta, min(f.spectrum.values), d, n, false);
}

const Registered on_paths{{
    .id = "clt/b.2/paths",
    .source = bonnerjee_han_wu("(B.2)"),
    .statement = "the corrected (B.2), with c = lambda_min and C = tr S, bounds E|x_n|^2 of SGD on "
                 "a quadratic over all noise outcomes",
    .rests_on = {"clt/b.2"},
    .cases = 20,
    .check = bounds_sgd,
}};

Statement is_of_the_order_of_the_step(Case& draw, Context& use) {
  const Real c = draw.positive("c");
  const Real C = draw.positive("C");
  const Schedule eta =
      polynomial_step(1 / c, draw.real("alpha", left_open(ratio(1, 2), ratio(3, 5))));
  constexpr int steps = 100'000;
  const RealFormula step = use(theory::mean_square_bound_step);
  const Vector u = run_recursion({0}, steps, [&](const Vector& before, const Real& n) -> Vector {
    return {step(before[0], eta(n), c, C)};
  });
  return near(u[0] / eta(steps), C / c);
}

const Registered rate{{
    .id = "clt/b.2/rate",
    .source = bonnerjee_han_wu("after (B.2)"),
    .statement = "the bound (B.2), divided by eta_n, tends to C/c",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/b.2"},
    .cases = 4,
    .resolution = 0.02,
    .check = is_of_the_order_of_the_step,
}};

// The midpoint rule, up to the n at which the exponent c n^(1−α) is 10,000.
Statement integral_has_its_order(Case& draw, Context& use) {
  const Real alpha = draw.real("alpha", left_open(ratio(1, 2), ratio(9, 10)));
  const Real c = draw.real("c", closed(ratio(1, 10), 10));
  const Real p = Vector{2 * alpha, 3 * alpha, 1 + alpha}.at(
      draw.pick("p", {"2*alpha", "3*alpha", "1 + alpha"}));
  constexpr int exponent = 10'000;
  constexpr int panels = 40'000;
  const Real n = pow(exponent / c, 1 / (1 - alpha));
  const Real width = (n - 1) / panels;
  const Vector sum = run_recursion({0}, panels, [&](const Vector& before, const Real& i) -> Vector {
    const Real x = 1 + (i - ratio(1, 2)) * width;
    return {before[0] + pow(x, -p) * exp(c * pow(x, 1 - alpha) - exponent)};
  });
  return near(width * sum[0], use(theory::damped_integral)(n, p, alpha, c));
}

const Registered integrals{{
    .id = "clt/integrals",
    .source = bonnerjee_han_wu("after (B.2) and (B.11)"),
    .statement =
        "for p = 2*alpha, 3*alpha and 1 + alpha, the integral of x^-p*exp(c*x^(1 - alpha)) from 1 "
        "to n is asymptotic to n^(alpha - p)*exp(c*n^(1 - alpha))/(c*(1 - alpha))",
    .evidence = Evidence::numeric,
    .cases = 10,
    .resolution = 0.01,
    .check = integral_has_its_order,
}};

}  // namespace
}  // namespace sgdcheck
