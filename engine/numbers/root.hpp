#pragma once

#include <functional>
#include <optional>

#include <sgdcheck/engine/numbers/matrix.hpp>

namespace sgdcheck {

/// As many equations as unknowns. Both functions must enclose their values over a box, and the
/// Jacobian must have no finite interval where the equations may jump.
struct Equations {
  std::function<Vector(const Vector&)> value;
  std::function<Matrix(const Vector&)> jacobian;
};

/// Intervals that certainly hold a solution, found by Newton's method from `guess`. Empty if that
/// finds none, or only one at which the Jacobian is singular.
std::optional<Vector> enclose_root(const Equations& equations, Vector guess);

}  // namespace sgdcheck
