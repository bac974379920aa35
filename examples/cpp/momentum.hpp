#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

/// The class under test: heavy ball with a polynomial schedule. It knows nothing of sgdcheck.
class Momentum {
 public:
  Momentum(double step_size, double decay, double beta)
      : step_size_(step_size), decay_(decay), beta_(beta) {}

  void update(std::span<double> x, std::span<const double> gradient) {
    velocity_.resize(x.size());
    const double eta = step_size_ * std::pow(++steps_, -decay_);
    for (std::size_t i = 0; i < x.size(); ++i) {
      velocity_[i] = beta_ * velocity_[i] + eta * gradient[i];
      x[i] -= velocity_[i];
    }
  }

 private:
  double step_size_;
  double decay_;
  double beta_;
  int steps_ = 0;
  std::vector<double> velocity_;
};
