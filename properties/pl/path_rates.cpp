#include <sgdcheck/properties/pl/path_rates.hpp>

#include <algorithm>
#include <cmath>

namespace sgdcheck {

int steps_to_gain(Case& draw, int digits, const Real& m) {
  draw.given((ratio(1, 100) <= m && m <= ratio(19, 20)).named("0.01 <= m <= 0.95"));
  return static_cast<int>(std::ceil(-digits / std::log10(m.to_double())));
}

LateRates late_rates(Case& draw, const SmoothFunction& f, const Optimizer& optimizer,
                     const Vector& start, const Real& m,
                     const std::function<Vector(const Vector&)>& gradient) {
  const int k = std::min(steps_to_gain(draw, 60, m), 500);
  const int end = k + steps_to_gain(draw, 22, m);
  Iterate iterate = optimizer.start(start);
  std::vector<Vector> late;
  for (int n = 1; n <= end; ++n) {
    iterate = optimizer.step(iterate, gradient(iterate.x), n);
    if (n == k || n == k + 1) {
      late.push_back(iterate.x);
    }
  }
  return {squared_norm(late[1] - iterate.x) / squared_norm(late[0] - iterate.x),
          f(late[1]) / f(late[0]), iterate.x};
}

Statement both_are(const LateRates& rates, const Real& m) {
  return near(rates.distance, m).named("the distance to theta_inf") &&
         near(rates.value, m).named("the value");
}

WorstMode worst_mode(Case& draw, const Manifold& manifold, const Real& gamma, const Real& kink) {
  const bool is_flat = holds(gamma <= kink);
  const Vector& lambda = manifold.normal_eigenvalues;
  const std::size_t coordinate = is_flat ? manifold.tangent_dimension : manifold.dimension() - 1;
  draw.must_see("the branch of mu", gamma < kink && lambda.front() < lambda.back());
  draw.must_see("the branch of L", gamma > kink && lambda.front() < lambda.back());
  const Vector offset =
      manifold.axis(coordinate) + ratio(1, 10) * manifold.direction(draw, "offset");
  return {coordinate, is_flat ? lambda.front() : lambda.back(),
          manifold.theta_star + manifold.length / 1'000'000 * offset};
}

}  // namespace sgdcheck
