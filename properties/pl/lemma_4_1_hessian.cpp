// The Hessian in the chart of Lemma 4.1: A = DΦ · Hess f · DΦ⁻¹.
#include <sgdcheck/fixtures/manifolds.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

Statement splits_at_the_minimum(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const auto [r, theta] = draw_point(draw, m);
  const RegularConstants constants = m.constants(r * m.length);
  const Matrix A = m.A(m.theta_star);
  const Vector spectrum = joined(Vector(m.tangent_dimension), m.normal_eigenvalues);
  const Real epsilon = 14 * m.top() * r;
  return all_of({
      (squared_norm((m.A(theta) - A) * m.direction(draw, "v")) <= square(epsilon))
          .named("the limit"),
      equal(A, Matrix::diagonal(spectrum)).named("symmetry and the kernel"),
      (constants.mu <= min(m.normal_eigenvalues)).named("mu"),
      (max(m.normal_eigenvalues) <= constants.L).named("L"),
  });
}

const Registered limit{{
    .id = "pl/lemma-4.1/30",
    .source = kassing_kruse("(30)"),
    .statement = "A(theta) tends to A(theta*), which is symmetric, has the tangent coordinates as "
                 "its kernel and has its other eigenvalues in [mu, L]",
    .rests_on = {"pl/proposition-1.5", "pl/lemma-4.1/chart"},
    .cases = 30,
    .check = splits_at_the_minimum,
}};

// On f = ½‖θ_N‖², the identity is a chart and A is the Hessian.
Statement kernel_is_as_large_as_the_normal_space(Case& draw, Context& /*use*/) {
  const std::size_t tangents = draw.size("d_T", 1, 3);
  const std::size_t normals = draw.size("d_N", 1, 3);
  const std::size_t d = tangents + normals;
  const SmoothFunction f(
      d, [&](const Vector& x) { return squared_norm(slice(x, tangents, normals)) / 2; });
  return Real(d - rank(f.hessian(Vector(d)))) == normals;
}

const Registered printed_kernel{{
    .id = "pl/kernel-dimension/as-printed",
    .source = kassing_kruse("start of Section 4"),
    .statement = "the kernel of A(theta*) has the dimension d_N",
    .expected = Expectation::refuted,
    .cases = 20,
    .known_cases = {{{"d_T", "2"}, {"d_N", "1"}}},
    .check = kernel_is_as_large_as_the_normal_space,
}};

Statement kernel_is_as_large_as_the_tangent_space(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  draw.must_see("d_T differs from d_N", fact(m.tangent_dimension != m.normal_dimension()));
  return Real(m.dimension() - rank(m.A(m.theta_star))) == m.tangent_dimension;
}

const Registered kernel{{
    .id = "pl/kernel-dimension",
    .source = kassing_kruse("start of Section 4"),
    .statement = "the kernel of A(theta*) has the dimension d_T",
    .rests_on = {"pl/lemma-4.1/30"},
    .cases = 20,
    .check = kernel_is_as_large_as_the_tangent_space,
}};

/// The traces of the first d powers, which determine the eigenvalues.
Vector power_sums(const Matrix& a) {
  Vector sums{trace(a)};
  for (Matrix power = a; sums.size() < a.rows();) {
    power = power * a;
    sums.push_back(trace(power));
  }
  return sums;
}

Statement eigenvalues_agree(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const Vector theta = draw_point(draw, m).theta;
  return equal(power_sums(m.A(theta)), power_sums(m.f.hessian(theta)));
}

const Registered eigenvalues{{
    .id = "pl/lemma-4.1/eigenvalues",
    .source = kassing_kruse("start of Section 4"),
    .statement = "A(theta) has the eigenvalues of Hess f(theta)",
    .cases = 20,
    .check = eigenvalues_agree,
}};

}  // namespace
}  // namespace sgdcheck
