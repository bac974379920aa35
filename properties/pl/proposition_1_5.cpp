// Two results that the paper cites, on the families: the geometry of local and of global PL.
#include <sgdcheck/fixtures/manifolds.hpp>
#include <sgdcheck/fixtures/regularity.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

Statement hessian_splits(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const auto [parameters, point, radius] = draw_minimum(draw, m);
  const Matrix tangents = SmoothMap(m.tangent_dimension, m.minimum).jacobian(parameters);
  const Matrix hessian = m.f.hessian(point);
  const Vector weights = draw.vector("normal", m.normal_dimension(), closed(-1, 1).hitting({0}));
  const Vector v =
      transpose(m.chart.jacobian(point)) * joined(Vector(m.tangent_dimension), weights);
  return all_of({
      (m.constants(radius).mu * squared_norm(v) <= dot(v, hessian * v)).named("(8), the bound"),
      (squared_norm(transpose(tangents) * v) == 0).named("v is normal"),
      (squared_norm(m.f.gradient(point)) == 0).named("a critical point"),
      (squared_norm((hessian * tangents).entries()) == 0 &&
       Real(rank(tangents)) == m.tangent_dimension && Real(rank(hessian)) == m.normal_dimension())
          .named("(8), the kernel"),
  });
}

const Registered proposition{{
    .id = "pl/proposition-1.5",
    .source = kassing_kruse("Proposition 1.5"),
    .statement = "on the manifold of minima the kernel of the Hessian is the tangent space, and "
                 "<v, Hess f v> >= mu*|v|^2 for every normal v",
    .rests_on = {"pl/definition-1.2"},
    .cases = 60,
    .check = hessian_splits,
}};

Statement best_mu_tends_to_the_eigenvalue(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const auto [r, anywhere_near] = draw_point(draw, m);
  const Vector v = m.flattest();
  const Real least = dot(v, m.f.hessian(m.theta_star) * v);
  const Vector theta = m.theta_star + r * m.length * v;
  return (2 * least * (1 - 2 * r) * m.f(anywhere_near) <= squared_norm(m.f.gradient(anywhere_near)))
             .named("from below") &&
         (squared_norm(m.f.gradient(theta)) <= 2 * least * (1 + 3 * r) * m.f(theta))
             .named("from above");
}

const Registered sharp{{
    .id = "pl/proposition-1.5/sharp",
    .source = kassing_kruse("(8)"),
    .statement = "the best PL constant on a ball of radius rho is within O(rho) of the least "
                 "normal eigenvalue",
    .cases = 60,
    .check = best_mu_tends_to_the_eigenvalue,
}};

// A coercive function that is PL everywhere has one minimum. So a family with many must lack one
// of the two properties, and these two show that neither can be dropped.
Statement many_minima_need_an_exception(Case& draw, Context& /*use*/) {
  const bool is_valley = draw.pick("family", {"circle", "valley"}) == 1;
  const Manifold m = draw_manifold(draw, is_valley ? Family::valley : Family::circle);
  const auto pl_at = [&](const Vector& x, const Real& mu) {
    return regularity(m.f, m.theta_star, {mu, mu, 0}, exact_gradient(m.f), x, x).pl;
  };
  const Real far = draw.real("distance/length", at_least(4));
  const Vector theta = m.theta_star + far * m.length * m.direction(draw, "direction");
  if (is_valley) {
    const Vector minimum = m.minimum(far * unit_vector(m.tangent_dimension, 0));
    return pl_at(theta, m.constants(0).mu).named("the valley is PL") &&
           (m.f(minimum) == 0 && square(far * m.length) <= squared_norm(minimum - m.theta_star))
               .named("the valley is not coercive");
  }
  const Vector centre = m.theta_star - m.length * m.flattest();
  return (m.top() * square(far * m.length) / 2 <= m.f(theta)).named("the circle is coercive") &&
         (!pl_at(centre, draw.positive("mu"))).named("the circle is not PL");
}

const Registered global{{
    .id = "pl/global-pl",
    .source = kassing_kruse("end of Section 1"),
    .statement = "of two functions with many minima, the circle is coercive but not PL everywhere, "
                 "and the valley is PL everywhere but not coercive",
    .cases = 60,
    .check = many_minima_need_an_exception,
}};

}  // namespace
}  // namespace sgdcheck
