#include <sgdcheck/fixtures/manifolds.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

// The step from (6) to (7). (A3) makes the remainder of the expansion unnecessary.
Statement value_is_below_the_squared_distance(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const NearbyMinimum minimum = draw_minimum(draw, m);
  const auto [r, near_star] = draw_point(draw, m);
  const Vector step = near_star - m.theta_star;
  const Real L = m.constants(minimum.radius + r * m.length).L;
  const Vector steep = r * m.length * m.steepest();
  return (m.f(minimum.point + step) - m.f(minimum.point) <= L / 2 * squared_norm(step))
             .named("the bound") &&
         (m.top() / 2 * squared_norm(steep) <= m.f(m.theta_star + steep))
             .named("no smaller factor");
}

const Registered value_by_distance{{
    .id = "pl/value-by-distance",
    .source = kassing_kruse("proof of Theorem 1.3"),
    .statement =
        "f(theta) - f(minimum) <= (L/2)*|theta - minimum|^2 for every minimum near a regular point",
    .rests_on = {"pl/definition-1.2/nearby-minima"},
    .cases = 60,
    .check = value_is_below_the_squared_distance,
}};

}  // namespace
}  // namespace sgdcheck
