#pragma once

#include <sgdcheck/theory/formula.hpp>

// Bonnerjee, Han and Wu, Section C.1.1. T_n and M_n are sums over the coordinates of the terms
// here, in which eta is η_{n+1}, `slope` is ∇F(θ_n) and g is g(θ_n, ξ_{n+1}).
namespace sgdcheck::theory {

inline constexpr auto square_error =
    formula("clt.T", {"eta", "beta", "v", "slope", "g"},
            []<class T>(T eta, T beta, T v, T slope, T g) -> T {
              return eta * eta * (slope * slope + g * g) + beta * beta * v * v;
            });

/// The paper adds the last term, where the square in (C.1) subtracts it.
inline constexpr auto cross_error =
    formula("clt.M", {"eta", "beta", "theta", "v", "slope", "g"},
            []<class T>(T eta, T beta, T theta, T v, T slope, T g) -> T {
              return 2 * beta * (eta * slope - theta) * v + 2 * eta * (theta - eta * slope) * g -
                     2 * beta * eta * v * g;
            });

/// The squared radius of the neighbourhood U. That of U₁ is ε.
inline constexpr auto stay_bound =
    formula("clt.stay_bound", {"eps"}, []<class T>(T eps) -> T { return 2 * eps + sqrt(eps); });

}  // namespace sgdcheck::theory
