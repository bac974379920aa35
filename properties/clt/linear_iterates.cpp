#include <sgdcheck/fixtures/linear_path.hpp>
#include <sgdcheck/fixtures/matrices.hpp>
#include <sgdcheck/optimizers/linearised.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_displays.hpp>
#include <sgdcheck/theory/clt_momentum.hpp>

namespace sgdcheck {
namespace {

// These identities hold for any schedule; α = 1 keeps the steps rational.

/// (I − η_n A) ⋯ (I − η_(i+1) A): the paper's Y_i^n and Q_i^n.
Matrix transition(const Matrix& A, const Schedule& eta, std::size_t i, std::size_t n) {
  Matrix product = Matrix::identity(A.rows());
  for (std::size_t j = i + 1; j <= n; ++j) {
    product = product - eta(j) * A * product;
  }
  return product;
}

template <std::size_t first_index>
Statement sgd_unrolls(Case& draw, Context& use) {
  const Matrix A = positive_definite(draw, draw.size("d", 1, 3), 2).matrix();
  const Schedule eta = polynomial_step(draw.positive("eta"), 1);
  const std::size_t n = draw.size("n", 1, 4);
  const LinearPath path = draw_linear_path(draw, use(sgd(eta)), A, n);
  Vector sum = transition(A, eta, first_index, n) * path.iterates[0].x;
  for (std::size_t i = 1; i <= n; ++i) {
    sum = sum + eta(i) * (transition(A, eta, i, n) * path.noise[i]);
  }
  return equal(path.iterates[n].x, sum);
}

const Registered sgd_as_printed{{
    .id = "clt/b.12/as-printed",
    .source = bonnerjee_han_wu("(B.12)"),
    .statement = "linearised SGD is y_n = Y_1^n x_0 + the sum of eta_i Y_i^n g_i",
    .expected = Expectation::refuted,
    .known_cases = {{{"d", "1"},
                     {"lambda1", "1"},
                     {"lambda_max", "1"},
                     {"eta", "1/2"},
                     {"n", "1"},
                     {"x11", "1"}}},
    .check = sgd_unrolls<1>,
}};

const Registered sgd_corrected{{
    .id = "clt/b.12",
    .source = bonnerjee_han_wu("(B.12)"),
    .statement = "linearised SGD is y_n = Y_0^n x_0 + the sum of eta_i Y_i^n g_i",
    .cases = 30,
    .check = sgd_unrolls<0>,
}};

/// A path of linearised momentum SGD, with Z_n = θ_n − β/(1 − β) v_n.
struct ShiftedPath {
  Matrix A;
  Real beta;
  Schedule eta;
  Schedule effective;
  LinearPath path;
  std::vector<Vector> Z;
};

ShiftedPath draw_shifted_path(Case& draw, Context& use) {
  const Matrix A = positive_definite(draw, draw.size("d", 1, 3), 2).matrix();
  const Real beta = draw.real("beta", right_open(0, 1));
  const Schedule eta = polynomial_step(draw.positive("eta"), 1);
  const LinearPath path =
      draw_linear_path(draw, use(momentum_sgd(eta, beta)), A, draw.size("n", 1, 4));
  std::vector<Vector> Z;
  Z.reserve(path.iterates.size());
  for (const Iterate& iterate : path.iterates) {
    Z.push_back(iterate.x - use(theory::velocity_weight)(beta) * iterate.v());
  }
  return {A, beta, eta, polynomial_step(use(theory::effective_step)(eta.eta, beta), 1), path, Z};
}

enum class Slip : std::uint8_t { none, no_hessian, velocity_sign, noise_sign };

template <Slip slip>
Statement z_unrolls(Case& draw, Context& use) {
  const auto [A, beta, eta, effective, path, Z] = draw_shifted_path(draw, use);
  const std::size_t n = path.steps();
  const Matrix in_Q = slip == Slip::no_hessian ? Matrix::identity(A.rows()) : A;
  Vector sum = transition(in_Q, effective, 0, n) * Z[0];
  for (std::size_t i = 1; i <= n; ++i) {
    const Real of_velocity =
        (slip == Slip::velocity_sign ? -1 : 1) * use(theory::velocity_coefficient)(eta(i), beta);
    const Real of_noise = (slip == Slip::noise_sign ? -1 : 1) * effective(i);
    sum = sum + transition(in_Q, effective, i, n) *
                    (of_velocity * (A * path.iterates[i - 1].v()) + of_noise * path.noise[i]);
  }
  return equal(Z[n], sum);
}

const Registered z_corrected{{
    .id = "clt/z-recursion",
    .source = bonnerjee_han_wu("before (C.7)"),
    .statement = "Z_n = Q_0^n Z_0 + the sum of eta_i Q_i^n (g_i/(1 - beta) - beta/(1 - beta)^2 A "
                 "v_(i-1)), where Q has the factors I - eta_j*A/(1 - beta)",
    .cases = 30,
    .check = z_unrolls<Slip::none>,
}};

/// On the line, with 0 for the start and the noise but for one entry.
NamedValues one_step_with(const std::string& entry) {
  return {{"d", "1"},     {"lambda1", "2"}, {"lambda_max", "2"}, {"beta", "1/2"},
          {"eta", "1/4"}, {"n", "1"},       {entry, "1"}};
}

const Registered z_without_hessian{{
    .id = "clt/z-recursion/hessian/as-printed",
    .source = bonnerjee_han_wu("before (C.7)"),
    .statement = "the formula for Z_n holds with the factors I - eta_j/(1 - beta), which lack A",
    .expected = Expectation::refuted,
    .known_cases = {one_step_with("x11")},
    .check = z_unrolls<Slip::no_hessian>,
}};

const Registered z_velocity_sign{{
    .id = "clt/z-recursion/velocity-sign/as-printed",
    .source = bonnerjee_han_wu("before (C.7)"),
    .statement = "the formula for Z_n holds with a plus sign on the term in A*v",
    .expected = Expectation::refuted,
    .known_cases = {one_step_with("v11")},
    .check = z_unrolls<Slip::velocity_sign>,
}};

const Registered z_noise_sign{{
    .id = "clt/z-recursion/noise-sign/as-printed",
    .source = bonnerjee_han_wu("before (C.7)"),
    .statement = "the formula for Z_n holds with a minus sign on the noise",
    .expected = Expectation::refuted,
    .known_cases = {one_step_with("g11")},
    .check = z_unrolls<Slip::noise_sign>,
}};

// The L_n of (C.14) is Z_n.
Statement is_sgd_with_a_longer_step(Case& draw, Context& use) {
  const auto [A, beta, eta, effective, path, L] = draw_shifted_path(draw, use);
  const std::size_t n = path.steps();
  const Optimizer plain = use(sgd(effective));
  const Iterate next = plain.step(plain.start(L[n - 1]), A * L[n - 1] - path.noise[n], n);
  return equal(L[n] - next.x,
               use(theory::velocity_coefficient)(eta(n), beta) * (A * path.iterates[n - 1].v()));
}

const Registered longer_step{{
    .id = "clt/c.14",
    .source = bonnerjee_han_wu("(C.14)"),
    .statement = "L_n is one SGD step of size eta_n/(1 - beta) from L_(n-1), less exactly beta/(1 "
                 "- beta)^2*eta_n*A*v_(n-1)",
    .cases = 30,
    .check = is_sgd_with_a_longer_step,
}};

Statement remainder_is_second_order(Case& draw, Context& use) {
  const Real lambda = draw.positive("lambda");
  const Real beta = draw.real("beta", closed(ratio(1, 100), ratio(9, 10)));
  const Schedule eta =
      polynomial_step((1 - beta) / lambda, draw.real("alpha", open(ratio(1, 2), 1)));
  constexpr int n = 50'000;
  const Matrix state = state_covariance(use(momentum_sgd(eta, beta)), {{lambda}}, {{1}}, n - 1);
  const Real remainder =
      abs(use(theory::velocity_coefficient)(eta(n), beta)) * lambda * sqrt(state(1, 1));
  return near(remainder / square(eta(n)),
              beta * lambda / (square(1 - beta) * sqrt(1 - square(beta))));
}

const Registered second_order{{
    .id = "clt/c.14/remainder",
    .source = bonnerjee_han_wu("(C.14)"),
    .statement = "for d = 1 and unit noise, the root mean square of the remainder in (C.14), "
                 "divided by eta_n^2, tends to beta*A/((1 - beta)^2*sqrt(1 - beta^2))",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/c.14"},
    .cases = 4,
    .resolution = 0.01,
    .check = remainder_is_second_order,
}};

}  // namespace
}  // namespace sgdcheck
