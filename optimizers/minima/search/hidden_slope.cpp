#include <sgdcheck/optimizers/minima/search/hidden_slope.hpp>

#include <sgdcheck/engine/numbers/precision.hpp>

namespace sgdcheck::minima {
namespace {

/// Of one gradient.
constexpr double most_operations = 2e6;
constexpr int bits = 192;
/// Each gains about as many digits as the modes have.
constexpr int newton_steps = 3;
/// If the steps shrink at all fast, the critical point is far closer than this many of the last.
constexpr int steps_of_doubt = 1000;

}  // namespace

bool has_hidden_slope(const ExpectedLoss& loss, const Point& centre, const Point& radii,
                      const std::vector<Mode>& firm) {
  if (!loss.is_exact() || loss.cost() > most_operations) {
    return false;
  }
  const WithPrecision intervals({.bits = bits, .encloses_doubles = true});
  Vector x = from_doubles(centre);
  Vector doubt(x.size());
  for (int i = 0; i < newton_steps && !firm.empty(); ++i) {
    const Vector slope = loss.enclosed_slope(x);
    doubt = pow(2, Real(-bits)) * x;
    for (const auto& [value, direction] : firm) {
      const Vector v = from_doubles(direction);
      const Vector step = dot(v, slope) / Real::floating(value) * v;
      for (std::size_t j = 0; j < x.size(); ++j) {
        x[j] = recentred(x[j] - step[j]);
        doubt[j] = abs(doubt[j]) + abs(step[j]);
      }
    }
  }
  for (std::size_t j = 0; j < x.size(); ++j) {
    x[j] = recentred(x[j], steps_of_doubt * doubt[j] + Real::floating(radii[j]));
  }
  return std::ranges::any_of(loss.enclosed_slope(x),
                             [](const Real& slope) { return is_apart(compare(slope, 0)); });
}

}  // namespace sgdcheck::minima
