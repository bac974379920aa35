#include <sgdcheck/fixtures/eigenbasis.hpp>
#include <sgdcheck/fixtures/matrices.hpp>
#include <sgdcheck/fixtures/paths.hpp>
#include <sgdcheck/fixtures/quadratic.hpp>
#include <sgdcheck/optimizers/linearised.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>

namespace sgdcheck {
namespace {

Statement is_the_covariance_of_sgd(Case& draw, Context& use) {
  const std::size_t d = draw.size("d", 1, 3);
  const Quadratic f(positive_definite(draw, d, 8));
  const Matrix G = noise_factor(draw, d, draw.size("rank", 1, 2));
  Outcomes<Vector> noise = use(finite_law(draw, "noise")).outcomes(G.columns());
  for (Weighted<Vector>& outcome : noise) {
    outcome.value = G * outcome.value;
  }
  // α = 1 keeps the steps rational; the recursion holds for any schedule.
  const Real eta = draw.positive("eta");
  const Optimizer optimizer = use(sgd(polynomial_step(eta, 1)));
  const int steps = draw.integer("n", 1, noise.size() > 4 ? 2 : 3);

  Matrix B = Matrix::zero(d);
  for (int n = 1; n <= steps; ++n) {
    B = entrywise(use(theory::covariance_step), f.spectrum, G * transpose(G), B, eta / n);
  }
  const RandomField gradient = noisy_gradient(f, [&](const Vector& /*x*/) { return noise; });
  return equal(covariance(all_paths(optimizer, gradient, draw.vector("x", d), steps)), B);
}

const Registered recursion{{
    .id = "clt/lyapunov-solution/recursion",
    .source = bonnerjee_han_wu("(B.7)"),
    .statement = "the covariance of SGD on a quadratic, over all noise outcomes, follows "
                 "B_n = (I - eta_n*A) B_(n-1) (I - eta_n*A) + eta_n^2 S",
    .cases = 60,
    .check = is_the_covariance_of_sgd,
}};

Statement tends_to_sigma(Case& draw, Context& use) {
  const std::size_t d = draw.size("d", 2, 3);
  const Real mu = draw.positive("mu");
  const Spectral A = with_random_basis(draw, draw.vector("lambda", d, closed(mu, 5 * mu)));
  const Matrix S = noise_covariance(draw, d);
  const Schedule eta =
      polynomial_step(1 / mu, draw.real("alpha", left_open(ratio(1, 2), ratio(2, 3))));
  constexpr int steps = 1'000'000;

  const RealFormula step = use(theory::covariance_step);
  const Spectral diagonal{A.values, Matrix::identity(d)};
  const Vector B = run_recursion(Vector(d * d), steps, [&](const Vector& b, const Real& n) {
    return entrywise(step, diagonal, A.to_eigenbasis(S), Matrix(d, b), eta(n)).entries();
  });
  return near(1 / eta(steps) * A.from_eigenbasis(Matrix(d, B)),
              entrywise(use(theory::sgd_covariance), A, S));
}

const Registered limit{{
    .id = "clt/lyapunov-solution/limit",
    .source = bonnerjee_han_wu("(B.7) to (B.9)"),
    .statement = "B_n/eta_n tends to Sigma for eta_n = eta*n^-alpha",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/lyapunov-solution", "clt/lyapunov-solution/recursion"},
    .cases = 3,
    .resolution = 0.01,
    .check = tends_to_sigma,
}};

// A condition number of 1e8 takes some 2^120 steps. So the step size changes only when n doubles,
// and each stretch, an affine map repeated, is summed in closed form.
Statement tends_to_sigma_when_stiff(Case& draw, Context& use) {
  const Spectral A = positive_definite(draw, 2, 8);
  const Matrix S = noise_covariance(draw, 2);
  const Real alpha = draw.real("alpha", left_open(ratio(1, 2), ratio(3, 4)));
  draw.must_see("condition number above 1e7", A.values[1] > 10'000'000 * A.values[0]);

  const Real decay = pow(2, -alpha);
  RealFormula scaled_end = use(theory::covariance_step);
  scaled_end.evaluate = [&, step = scaled_end](const Vector& entry) {
    const Real& s = entry[0];
    const Real& lambda_i = entry[1];
    const Real& lambda_j = entry[2];
    Real b = 0;
    Real eta = 1 / (2 * A.values[1]);
    for (int doubling = 0; doubling < 130; ++doubling) {
      eta *= decay;
      const Real added = step(s, lambda_i, lambda_j, 0, eta);
      const Real factor = step(s, lambda_i, lambda_j, 1, eta) - added;
      const Real kept = pow(factor, pow(2, Real(doubling)));
      b = kept * b + added * (1 - kept) / (1 - factor);
    }
    return b / eta;
  };
  return near(entrywise(scaled_end, A, S), entrywise(use(theory::sgd_covariance), A, S));
}

const Registered stiff_limit{{
    .id = "clt/lyapunov-solution/stiff-limit",
    .source = bonnerjee_han_wu("(B.7) to (B.9)"),
    .statement = "B_n/eta_n tends to Sigma at condition numbers up to 1e8, with eta_n held "
                 "constant between powers of two",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/lyapunov-solution", "clt/lyapunov-solution/recursion"},
    .cases = 10,
    .resolution = 1e-6,
    .high_precision = true,
    .check = tends_to_sigma_when_stiff,
}};

}  // namespace
}  // namespace sgdcheck
