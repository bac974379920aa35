// Definition 1.2 accepts the non-convex families, and rejects what just misses it.
#include <sgdcheck/fixtures/manifolds.hpp>
#include <sgdcheck/fixtures/multiplicative_noise.hpp>
#include <sgdcheck/fixtures/regularity.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

Real draw_radius(Case& draw, const Manifold& m) {
  return m.length * draw.real("radius/length", left_open(0, ratio(1, 2)));
}

Statement accepts(Case& draw, Context& use) {
  const Manifold m = draw_manifold(draw);
  const Real radius = draw_radius(draw, m);
  RegularConstants constants = m.constants(radius);
  RandomField gradient;
  if (draw.pick("gradient", {"mini-batch", "saturating"}) == 0) {
    const std::size_t size = draw.size("batch", 1, 2);
    constants.sigma /= size;
    gradient = m.mini_batch_gradient(size);
  } else {
    constants.sigma = draw.real("sigma", at_least(0));
    const auto bound = [&](const Vector& x) { return constants.sigma * m.f(x); };
    gradient = noisy_gradient(m.f, noise_bounded_by(draw, use, m.dimension(), bound));
  }
  const Vector theta = m.point_within(draw, "theta", radius);
  const Vector other = m.point_within(draw, "other", radius);
  return regularity(m.f, m.theta_star, constants, gradient, theta, other).all();
}

const Registered definition{{
    .id = "pl/definition-1.2",
    .source = kassing_kruse("Definition 1.2"),
    .statement = "spheres, tori, curved valleys and products of two weights meet (A1) to (A4) on "
                 "a ball, with constants that depend on its radius",
    .check = accepts,
}};

Statement neighbours_are_regular(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const NearbyMinimum minimum = draw_minimum(draw, m);
  const auto [r, near_star] = draw_point(draw, m);
  const Vector theta = minimum.point + (near_star - m.theta_star);
  const RegularConstants constants = m.constants(minimum.radius + r * m.length);
  return regularity(m.f, minimum.point, constants, m.mini_batch_gradient(1), theta, minimum.point)
             .all() &&
         (m.f(minimum.point) == m.f(m.theta_star)).named("the same value");
}

const Registered neighbours{{
    .id = "pl/definition-1.2/nearby-minima",
    .source = kassing_kruse("after Definition 1.2"),
    .statement =
        "the minima near a regular point are regular too, and f is the same at all of them",
    .rests_on = {"pl/definition-1.2"},
    .cases = 60,
    .check = neighbours_are_regular,
}};

Statement is_not_convex(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  // Halfway out: on a lopsided product this curvature turns positive again before length/2.
  const Vector offset = draw_radius(draw, m) / 2 * m.flattest();
  const Vector tangent = m.axis(0);
  const auto curvature = [&](const Vector& x) { return dot(tangent, m.f.hessian(x) * tangent); };
  return min(curvature(m.theta_star + offset), curvature(m.theta_star - offset)) < 0;
}

const Registered not_convex{{
    .id = "pl/definition-1.2/not-convex",
    .source = kassing_kruse("after Definition 1.2"),
    .statement = "the Hessian of each family has a negative eigenvalue in every ball around its "
                 "regular point",
    .cases = 60,
    .check = is_not_convex,
}};

// Each near miss breaks one condition at a point where the true constants meet all of them.
Statement rejects(Case& draw, Context& use) {
  const Manifold m = draw_manifold(draw);
  const Real radius = draw_radius(draw, m);
  const Real share = draw.real("share", open(0, 1).hitting({1}));
  const RegularConstants valid = m.constants(radius);
  const RegularConstants limit = m.constants(0);
  const RegularConstants missed{limit.mu, share * limit.L, share * limit.sigma};
  const RandomField batch = m.mini_batch_gradient(1);
  const RandomField biased =
      noisy_gradient(m.f, noise_along(use(Law{{{share / 2, 1}, {1 - share / 2, -1}}}),
                                      [&](const Vector& x) { return m.f.gradient(x); }));
  const Vector inside = m.theta_star - radius * m.flattest();
  const Vector outside = m.theta_star + radius * m.steepest();
  const auto at = [&](const Vector& x, const RegularConstants& c, const RandomField& gradient) {
    return regularity(m.f, m.theta_star, c, gradient, x, m.theta_star);
  };
  const Regularity too_small = at(outside, missed, batch);
  return all_of({
      at(inside, valid, batch).all(),
      at(outside, valid, batch).all(),
      iff(at(inside, missed, batch).pl, fact(m.family == Family::valley)).named("the limiting mu"),
      (!too_small.smooth).named("too small an L"),
      implies(limit.sigma > 0, (!too_small.small_noise).named("too small a sigma")),
      (!at(outside, valid, biased).unbiased).named("biased noise"),
      (!regularity(m.f, outside, valid, batch, m.theta_star, outside).minimal).named("no minimum"),
  });
}

const Registered near_misses{{
    .id = "pl/definition-1.2/near-misses",
    .source = kassing_kruse("Definition 1.2"),
    .statement = "on every ball the definition rejects an L or a sigma below its limit, biased "
                 "noise, a point that is no minimum and, except on the valley, the limit of mu",
    .cases = 40,
    .check = rejects,
}};

Statement quartic_is_too_flat(Case& draw, Context& /*use*/) {
  const SmoothFunction f(1, [](const Vector& x) { return square(square(x[0])); });
  const Real mu = draw.positive("mu");
  const Real x = draw.positive("x");
  return iff(regularity(f, {0}, {mu, mu, 0}, exact_gradient(f), {x}, {0}).pl, mu <= 8 * x * x);
}

const Registered quartic{{
    .id = "pl/definition-1.2/quartic",
    .source = kassing_kruse("Definition 1.2"),
    .statement = "x^4 meets (PL) at x > 0 if and only if mu <= 8*x^2, so 0 is regular for no mu",
    .evidence = Evidence::solver,
    .check = quartic_is_too_flat,
}};

}  // namespace
}  // namespace sgdcheck
