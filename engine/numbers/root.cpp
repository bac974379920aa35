#include <sgdcheck/engine/numbers/root.hpp>

#include <sgdcheck/engine/numbers/precision.hpp>

namespace sgdcheck {
namespace {

constexpr int most_newton_steps = 40;

Vector centres(Vector x) {
  std::ranges::transform(x, x.begin(), [](const Real& entry) { return recentred(entry); });
  return x;
}

Matrix centres(const Matrix& a) { return {a.rows(), centres(a.entries())}; }

/// Krawczyk's test (Moore, A test for existence of solutions to nonlinear systems, 1977): if
/// x − C·g(x) + (I − C·J(box))·(box − x) lies inside the box, for any C, then g has a zero there.
std::optional<Vector> tested_box(const Equations& equations, const Vector& x, const Matrix& C,
                                 const Vector& step) {
  const Real rounding = pow(2, Real(8 - precision().bits));
  Vector box(x.size());
  Vector offsets(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    const Real scale = compare(x[i], 0) == Order::equal ? 1 : abs(x[i]);
    box[i] = recentred(x[i], 4 * abs(step[i]) + rounding * scale);
    offsets[i] = box[i] - x[i];
  }
  const Vector image =
      x - step + (Matrix::identity(x.size()) - C * equations.jacobian(box)) * offsets;
  return std::ranges::equal(image, box, lies_inside) ? std::optional(image) : std::nullopt;
}

}  // namespace

std::optional<Vector> enclose_root(const Equations& equations, Vector guess) {
  Vector x = centres(std::move(guess));
  for (int i = 0; i < most_newton_steps; ++i) {
    const Matrix C = centres(inverse(centres(equations.jacobian(x))));
    const Vector step = C * equations.value(x);
    const Vector next = x - step;
    // Done once rounding hides each step, or it would not move its coordinate.
    if (std::ranges::equal(next, x,
                           [](const Real& a, const Real& b) { return !is_apart(compare(a, b)); })) {
      return tested_box(equations, x, C, step);
    }
    x = centres(next);
  }
  return std::nullopt;
}

}  // namespace sgdcheck
