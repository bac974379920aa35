#include <sgdcheck/fixtures/manifolds.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

// The step from (6) to (7). (A3) makes the remainder of the expansion unnecessary.
Statement value_is_below_the_squared_distance(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const NearbyMinimum minimum = draw.pick("minimum", {"theta*", "another"}) == 0
                                    ? NearbyMinimum{.point = m.theta_star}
                                    : draw_minimum(draw, m);
  const auto [r, near_star] = draw_point(draw, m);
  const Vector step = near_star - m.theta_star;
  const Real L = m.constants(minimum.radius + r * m.length).L;
  const Real distance = r * m.length;
  const Real steepest = 2 * m.f(m.theta_star + distance * m.steepest()) / square(distance);
  return (m.f(minimum.point + step) - m.f(minimum.point) <= L / 2 * squared_norm(step))
             .named("the bound") &&
         (m.top() <= steepest && steepest <= m.constants(distance).L)
             .named("attained in the limit");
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
