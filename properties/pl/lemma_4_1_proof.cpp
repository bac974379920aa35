// The displays in the proof of Lemma 4.1.
#include <sgdcheck/fixtures/manifolds.hpp>
#include <sgdcheck/fixtures/matrices.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

Statement normalising_keeps_the_minima_flat(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const std::size_t d = m.dimension();
  // Any chart with (31): ours, bent, sheared and shifted so that z = 0 stays where it is.
  const Matrix entries = small_matrix(draw, "shear", d, d);
  const Matrix shear(d, d, [&](std::size_t i, std::size_t j) {
    return i == j ? 1 + abs(entries(i, j)) : (i < j ? entries(i, j) : Real(0));
  });
  const SmoothMap rough(d, [&](const Vector& x) {
    return shear * m.chart(x) +
           (m.length + square(m.chart(x).back()) / m.length) * unit_vector(d, 0);
  });
  const Matrix O = m.chart.jacobian(m.theta_star);
  const Matrix correction = O * inverse(rough.jacobian(m.theta_star));
  const auto normal_part = [&](const Vector& x) {
    return slice(correction * (rough(x) - rough(m.theta_star)), m.tangent_dimension,
                 m.normal_dimension());
  };
  const Vector theta = draw_point(draw, m).theta;
  return (squared_norm(normal_part(draw_minimum(draw, m).point)) == 0).named("a minimum") &&
         iff(squared_norm(normal_part(theta)) == 0, squared_norm(m.f.gradient(theta)) == 0)
             .named("any point");
}

const Registered flattening{{
    .id = "pl/lemma-4.1/31",
    .source = kassing_kruse("(31)"),
    .statement = "a chart that flattens the minima still does so once it is shifted and its "
                 "Jacobian at theta* is made orthogonal",
    .rests_on = {"pl/proposition-1.5"},
    .cases = 15,
    .check = normalising_keeps_the_minima_flat,
}};

Statement jacobian_factors_out(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const auto [r, theta] = draw_point(draw, m);
  const Matrix jacobian = m.chart.jacobian(theta);
  const Vector z = m.z(theta);
  const Vector outer_error = jacobian * m.f.gradient(theta) - m.A(theta) * z;
  const Vector inner_error = m.f.gradient(theta) - m.f.hessian(theta) * (inverse(jacobian) * z);
  const Real stretch = 1 + m.normal_dimension() * r;
  draw.must_see("an error", squared_norm(inner_error) > 0);
  return (squared_norm(outer_error) <= square(stretch) * squared_norm(inner_error)).named("(32)") &&
         equal(outer_error, jacobian * inner_error).named("the factor");
}

const Registered factoring{{
    .id = "pl/lemma-4.1/32",
    .source = kassing_kruse("(32)"),
    .statement = "|DPhi grad f - A z| <= |DPhi|*|grad f - Hess f DPhi^-1 z|",
    .rests_on = {"pl/lemma-4.1/iii"},
    .cases = 20,
    .check = jacobian_factors_out,
}};

/// Boole's rule on [0, end], which is rational and exact up to degree 5.
template <class Integrand>
auto integral(const Real& end, const Integrand& integrand) {
  const Outcomes<Real> nodes{{ratio(7, 90), 0},
                             {ratio(32, 90), end / 4},
                             {ratio(12, 90), end / 2},
                             {ratio(32, 90), 3 * end / 4},
                             {ratio(7, 90), end}};
  return end * expectation(nodes, integrand);
}

/// θ and its foot Φ⁻¹(proj_T Φ(θ)).
struct Fibre {
  Vector foot;
  Vector theta;
};

// The tangent coordinates of our charts are linear, so a step along normal axes keeps them.
Fibre draw_fibre(Case& draw, const Manifold& m) {
  const Vector foot = draw_minimum(draw, m).point;
  Vector theta = foot;
  for (std::size_t i = m.tangent_dimension; i < m.dimension(); ++i) {
    const Real height = draw.number(draw.integer("height" + std::to_string(i + 1), -8, 7));
    theta = theta + (2 * height + 1) / 128 * m.length * m.axis(i);
  }
  return {foot, theta};
}

Statement gradient_integrates_the_hessian(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const Fibre fibre = draw_fibre(draw, m);
  const Vector step = fibre.theta - fibre.foot;
  const Vector sum =
      integral(1, [&](const Real& s) { return m.f.hessian(fibre.foot + s * step) * step; });
  return equal(m.f.gradient(fibre.theta), sum).named("(33)") &&
         equal(m.chart(fibre.foot), m.chart(fibre.theta) - m.z(fibre.theta)).named("the foot");
}

const Registered gradient_integral{{
    .id = "pl/lemma-4.1/33",
    .source = kassing_kruse("(33)"),
    .statement = "grad f(theta) is the integral of the Hessian along the segment from the foot of "
                 "theta on the manifold",
    .rests_on = {"pl/lemma-4.1/i"},
    .cases = 20,
    .check = gradient_integrates_the_hessian,
}};

/// Φ⁻¹(image) by Newton's method. From within length/100, three steps reach rounding error.
Vector preimage(const Manifold& m, const Vector& image, Vector x) {
  for (int step = 0; step < 3; ++step) {
    x = x - inverse(m.chart.jacobian(x)) * (m.chart(x) - image);
  }
  return x;
}

// The path is φ_s = proj_T Φ(θ) + s·z, which the proof of (vi) uses without defining it.
Statement fibre_integrates_the_inverse_chart(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const Fibre fibre = draw_fibre(draw, m);
  const Vector step = fibre.theta - fibre.foot;
  const Vector z = m.z(fibre.theta);
  const auto point = [&](const Real& s) {
    return preimage(m, m.chart(fibre.theta) - (1 - s) * z, fibre.foot + s * step);
  };
  const auto velocity = [&](const Vector& x) { return inverse(m.chart.jacobian(x)) * z; };
  const Vector travelled = integral(1, [&](const Real& s) { return velocity(point(s)); });
  const Real single = integral(1, [&](const Real& s) {
    const Vector x = point(s);
    return dot(m.f.gradient(x), velocity(x));
  });
  const Real twice = integral(1, [&](const Real& s) {
    const Vector slope = integral(s, [&](const Real& u) {
      const Vector x = point(u);
      return m.f.hessian(x) * velocity(x);
    });
    return dot(slope, velocity(point(s)));
  });
  return all_of({
      near(Matrix(1, travelled), Matrix(1, step)).named("(34)"),
      near(single, m.f(fibre.theta)).named("(vi), the single integral"),
      near(twice, m.f(fibre.theta)).named("(vi), the double integral"),
  });
}

const Registered fibre_integral{{
    .id = "pl/lemma-4.1/34",
    .source = kassing_kruse("(34) and the proof of Lemma 4.1 (vi)"),
    .statement = "theta minus its foot, and f(theta) - f(theta*), are integrals along the path "
                 "that scales z from 0 to its value",
    .evidence = Evidence::numeric,
    .rests_on = {"pl/lemma-4.1/i"},
    .cases = 20,
    .resolution = 1e-5,
    .check = fibre_integrates_the_inverse_chart,
}};

}  // namespace
}  // namespace sgdcheck
