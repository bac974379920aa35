#pragma once

#include <cmath>

// The reference update rules and schedules, for one coordinate and any number type.
namespace sgdcheck::rules {

/// The n-th step size, from n = 1: η n^-α. With α = 0 it is constant.
template <class T>
T step_size(const T& eta, const T& alpha, const T& n) {
  using std::pow;
  return eta * pow(n, -alpha);
}

/// Kassing and Kruse (3); Bonnerjee, Han and Wu (1.2). Gradient descent if g has no noise.
template <class T>
void sgd(T& x, const T& g, const T& eta) {
  x = x - eta * g;
}

/// Bonnerjee, Han and Wu (1.3).
template <class T>
void momentum(T& x, T& v, const T& g, const T& eta, const T& beta) {
  v = beta * v + eta * g;
  x = x - v;
}

/// Bonnerjee, Han and Wu (3.3).
template <class T>
void divergent_momentum(T& x, T& v, const T& g, const T& eta, const T& r) {
  v = (1 - r * eta) * v + r * eta * g;
  x = x - eta * v;
}

}  // namespace sgdcheck::rules
