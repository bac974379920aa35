#include <sgdcheck/optimizers/minima/search/hidden_slope.hpp>

#include <sgdcheck/engine/numbers/precision.hpp>

namespace sgdcheck::minima {
namespace {

/// Of one gradient.
constexpr double most_operations = 2e6;
constexpr int bits = 640;
/// Each gains about as many digits as the modes have.
constexpr int most_newton_steps = 12;
constexpr int steps_between_looks = 3;
/// If the steps shrink at all fast, the critical point is far closer than this many of the last.
constexpr int steps_of_doubt = 1000;

/// Moves x, and returns how far each coordinate may have moved.
Vector newton_step(const ExpectedLoss& loss, const std::vector<Mode>& firm, Vector& x) {
  const Vector slope = loss.enclosed_slope(x);
  Vector moves = pow(2, Real(-bits)) * x;
  for (const auto& [value, direction] : firm) {
    const Vector v = from_doubles(direction);
    const Vector step = dot(v, slope) / Real::floating(value) * v;
    for (std::size_t j = 0; j < x.size(); ++j) {
      x[j] = recentred(x[j] - step[j]);
      moves[j] = abs(moves[j]) + abs(step[j]);
    }
  }
  return moves;
}

bool has_slope_around(const ExpectedLoss& loss, Vector x, const Point& radii, const Vector& doubt) {
  for (std::size_t j = 0; j < x.size(); ++j) {
    x[j] = recentred(x[j], steps_of_doubt * doubt[j] + Real::floating(radii[j]));
  }
  return std::ranges::any_of(loss.enclosed_slope(x),
                             [](const Real& slope) { return is_apart(compare(slope, 0)); });
}

}  // namespace

bool has_hidden_slope(const ExpectedLoss& loss, const Point& centre, const Point& radii,
                      const std::vector<Mode>& firm) {
  if (!loss.is_exact() || loss.cost() > most_operations) {
    return false;
  }
  const WithPrecision intervals({.bits = bits, .encloses_doubles = true});
  Vector x = from_doubles(centre);
  Vector doubt(x.size());
  for (int step = 1; step <= most_newton_steps && !firm.empty(); ++step) {
    doubt = newton_step(loss, firm, x);
    if (step % steps_between_looks == 0 && has_slope_around(loss, x, radii, doubt)) {
      return true;
    }
  }
  return firm.empty() && has_slope_around(loss, x, radii, doubt);
}

}  // namespace sgdcheck::minima
