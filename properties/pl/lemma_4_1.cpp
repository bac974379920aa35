// Lemma 4.1 on the families, at the distance r·length from θ*. Each ε is a multiple of r, which
// shows that it can be made as small as one likes. The multiples follow from f = ½ Σ λᵢzᵢ² and
// ‖Hess zᵢ‖ ≤ 1/length, for r ≤ 1/8.
#include <sgdcheck/fixtures/manifolds.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

Statement chart_is_normalised(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const Matrix jacobian = m.chart.jacobian(m.theta_star);
  draw.must_see("a chart that turns", jacobian(0, 0) != 1);
  return equal(m.chart(m.theta_star), Vector(m.dimension())).named("the origin") &&
         equal(transpose(jacobian) * jacobian, Matrix::identity(m.dimension())).named("orthogonal");
}

const Registered chart{{
    .id = "pl/lemma-4.1/chart",
    .source = kassing_kruse("Lemma 4.1"),
    .statement = "Phi(theta*) = 0, and DPhi(theta*) is orthogonal",
    .rests_on = {"pl/proposition-1.5"},
    .cases = 40,
    .check = chart_is_normalised,
}};

Statement flattens_the_minima(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const Vector theta = draw.pick("point", {"minimum", "any"}) == 0 ? draw_minimum(draw, m).point
                                                                   : draw_point(draw, m).theta;
  const Statement is_flat = squared_norm(m.z(theta)) == 0;
  draw.must_see("another minimum", is_flat && squared_norm(theta - m.theta_star) > 0);
  draw.must_see("a point off the manifold", !is_flat);
  return (m.f(theta) >= m.f(m.theta_star)).named("minimal") &&
         iff(squared_norm(m.f.gradient(theta)) == 0, is_flat).named("the critical set");
}

const Registered part_i{{
    .id = "pl/lemma-4.1/i",
    .source = kassing_kruse("Lemma 4.1 (i)"),
    .statement =
        "f >= f(theta*) near theta*, and grad f vanishes exactly where z = proj_N Phi does",
    .rests_on = {"pl/proposition-1.5"},
    .cases = 60,
    .check = flattens_the_minima,
}};

// The Frobenius norm, which is rational when squared, bounds the operator norm.
Statement jacobian_barely_moves(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const Vector theta = m.point_within(draw, "theta", m.length / 8);
  const Vector other = m.point_within(draw, "other", m.length / 8);
  const Matrix change = m.chart.jacobian(theta) - m.chart.jacobian(other);
  return squared_norm(change.entries()) <=
         m.normal_dimension() * squared_norm(theta - other) / square(m.length);
}

const Registered part_ii{{
    .id = "pl/lemma-4.1/ii",
    .source = kassing_kruse("Lemma 4.1 (ii)"),
    .statement =
        "|DPhi(theta) - DPhi(theta')| <= epsilon on a ball of radius rho, with epsilon = O(rho)",
    .cases = 60,
    .check = jacobian_barely_moves,
}};

Statement jacobian_barely_stretches(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const auto [r, theta] = draw_point(draw, m);
  const Real epsilon = m.normal_dimension() * r;
  const Vector image = m.chart.jacobian(theta) * m.direction(draw, "v");
  return abs(squared_norm(image) - 1) <= square(1 + epsilon) - 1;
}

const Registered part_iii{{
    .id = "pl/lemma-4.1/iii",
    .source = kassing_kruse("Lemma 4.1 (iii)"),
    .statement = "|DPhi| <= 1 + epsilon on a ball of radius rho, with epsilon = O(rho)",
    .rests_on = {"pl/lemma-4.1/chart", "pl/lemma-4.1/ii"},
    .cases = 60,
    .check = jacobian_barely_stretches,
}};

Statement gradient_is_nearly_linear(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const auto [r, theta] = draw_point(draw, m);
  const Vector z = m.z(theta);
  const Real error = squared_norm(m.chart.jacobian(theta) * m.f.gradient(theta) - m.A(theta) * z);
  const Real epsilon = 3 * m.top() * r / 2;
  // The valley has no error at all.
  draw.must_see("an error", error > 0);
  return error <= square(epsilon) * squared_norm(z);
}

const Registered part_iv{{
    .id = "pl/lemma-4.1/iv",
    .source = kassing_kruse("Lemma 4.1 (iv)"),
    .statement =
        "|DPhi grad f - A z| <= epsilon*|z| on a ball of radius rho, with epsilon = O(rho)",
    .rests_on = {"pl/lemma-4.1/32", "pl/lemma-4.1/33", "pl/lemma-4.1/34"},
    .cases = 60,
    .check = gradient_is_nearly_linear,
}};

Statement gradient_is_of_the_order_of_z(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const auto [r, theta] = draw_point(draw, m);
  const Vector steep = m.theta_star - r * m.length * m.steepest();
  const Real C = m.top() * (1 + m.normal_dimension() * r);
  return (squared_norm(m.f.gradient(theta)) <= C * C * squared_norm(m.z(theta))).named("(v)") &&
         (square(m.top() * (1 - r)) * squared_norm(m.z(steep)) <= squared_norm(m.f.gradient(steep)))
             .named("no smaller C");
}

const Registered part_v{{
    .id = "pl/lemma-4.1/v",
    .source = kassing_kruse("Lemma 4.1 (v)"),
    .statement = "|grad f| <= C*|z| on a ball of radius rho, and the best C is within O(rho) of "
                 "the largest normal eigenvalue",
    .rests_on = {"pl/lemma-4.1/33", "pl/lemma-4.1/34"},
    .cases = 60,
    .check = gradient_is_of_the_order_of_z,
}};

// From both sides, since the upper bound alone would also hold with more than ½.
Statement value_is_nearly_quadratic(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const auto [r, theta] = draw_point(draw, m);
  const Vector z = m.z(theta);
  const Real error = m.f(theta) - m.f(m.theta_star) - dot(m.A(theta) * z, z) / 2;
  const Real epsilon = 2 * m.top() * r;
  draw.must_see("f above the quadratic", error > 0);
  return abs(error) <= epsilon * squared_norm(z);
}

const Registered part_vi{{
    .id = "pl/lemma-4.1/vi",
    .source = kassing_kruse("Lemma 4.1 (vi)"),
    .statement = "f - f(theta*) is within epsilon*|z|^2 of <A z, z>/2 on a ball of radius rho, "
                 "with epsilon = O(rho)",
    .rests_on = {"pl/lemma-4.1/34", "pl/lemma-4.1/30"},
    .cases = 60,
    .check = value_is_nearly_quadratic,
}};

}  // namespace
}  // namespace sgdcheck
