#include <sgdcheck/fixtures/himmelblau.hpp>
#include <sgdcheck/fixtures/polynomial.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

Statement lie_on_two_curves(Case& draw, Context& /*use*/) {
  const Real x = draw.real("x", anywhere());
  const Real y = draw.real("y", anywhere());
  const Vector gradient = himmelblau().F().gradient({x, y});
  return gradient[1] - 2 * y * gradient[0] == 2 * (x * x + y - 11) * (1 - 4 * x * y);
}

const Registered curves{{
    .id = "clt/himmelblau/critical-points/curves",
    .source = bonnerjee_han_wu("(A.1)"),
    .statement = "F_y - 2*y*F_x = 2*(x^2 + y - 11)*(1 - 4*x*y), so the critical points are the "
                 "zeros of F_x on a parabola and on a hyperbola",
    .evidence = Evidence::solver,
    .check = lie_on_two_curves,
}};

/// Polynomials in x with the signs of F_x, F and the Hessian's determinant and trace on a curve.
struct AlongCurve {
  Polynomial slope;
  Polynomial value;
  Polynomial determinant;
  Polynomial trace;
  Statement interpolation_is_exact;
};

/// `weight` is positive, and clears the denominator of y(x)².
template <class Curve, class Weight>
AlongCurve along(const Curve& y, const Weight& weight, const Real& probe) {
  const SmoothFunction& F = himmelblau().F();
  std::vector<Statement> exact;
  const auto polynomial = [&](int power, const auto& quantity) {
    const auto cleared = [&](const Real& x) { return pow(weight(x), power) * quantity({x, y(x)}); };
    Polynomial p = Polynomial::through(cleared, 8);
    exact.push_back(p(probe) == cleared(probe));
    return p;
  };
  const auto determinant = [&](const Vector& p) {
    const Matrix A = F.hessian(p);
    return A(0, 0) * A(1, 1) - square(A(0, 1));
  };
  return {polynomial(1, [&](const Vector& p) { return F.gradient(p)[0]; }), polynomial(2, F),
          polynomial(2, determinant),
          polynomial(1, [&](const Vector& p) { return trace(F.hessian(p)); }), all_of(exact)};
}

/// How many critical points on the curve have a definite Hessian whose trace has this sign.
int count_definite(const AlongCurve& curve, int sign) {
  // For signs d and t, (d + d²)(±t + t²)/4 is 1 where d = 1 and t = ±1, and 0 elsewhere.
  int sum = 0;
  for (const Polynomial& d : {curve.determinant, curve.determinant * curve.determinant}) {
    sum += sign * sum_of_signs(d * curve.trace, curve.slope) +
           sum_of_signs(d * curve.trace * curve.trace, curve.slope);
  }
  return sum / 4;
}

Statement are_nine(Case& draw, Context& /*use*/) {
  const Real probe = draw.real("x", above(9));
  const AlongCurve parabola =
      along([](const Real& x) { return 11 - x * x; }, [](const Real&) { return Real(1); }, probe);
  const AlongCurve hyperbola = along([](const Real& x) { return 1 / (4 * x); }, square, probe);
  const auto is = [](int count, int expected) { return Real(count) == expected; };
  const auto signs = [](const AlongCurve& curve, const Polynomial& q) {
    return sum_of_signs(q, curve.slope);
  };
  // F is 0 at the points of one curve and positive at those of the other, so none is counted twice.
  return (parabola.interpolation_is_exact && hyperbola.interpolation_is_exact).named("degrees") &&
         (is(count_real_roots(parabola.slope), 4) && is(count_definite(parabola, 1), 4))
             .named("four minima") &&
         is(signs(parabola, parabola.value * parabola.value), 0).named("all at F = 0") &&
         (hyperbola.slope(0) != 0 && is(count_real_roots(hyperbola.slope), 5) &&
          is(signs(hyperbola, hyperbola.value), 5))
             .named("five more, at F > 0") &&
         is(count_definite(hyperbola, -1), 1).named("one maximum") &&
         is(signs(hyperbola, hyperbola.determinant), 1 - 4).named("four saddles");
}

const Registered nine{{
    .id = "clt/himmelblau/critical-points",
    .source = bonnerjee_han_wu("(A.1)"),
    .statement = "Himmelblau's function has exactly 9 critical points: 4 minima, all with F = 0, "
                 "4 saddles and 1 maximum",
    .rests_on = {"clt/himmelblau/critical-points/curves"},
    .cases = 2,
    .check = are_nine,
}};

}  // namespace
}  // namespace sgdcheck
