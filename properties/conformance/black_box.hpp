#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

// A user's optimizer, as the laws see it.
namespace sgdcheck::conformance {

enum class Method : std::uint8_t { sgd, momentum, nesterov, divergent_momentum };
enum class Precision : std::uint8_t { float64, float32 };
enum class WeightDecay : std::uint8_t {
  none,
  coupled,    ///< w·x joins the gradient.
  decoupled,  ///< x is multiplied by 1 − η_k·w before the step.
};

/// What an optimizer says that it is and can do.
struct Declaration {
  Method method = Method::sgd;
  Precision precision = Precision::float64;
  WeightDecay weight_decay = WeightDecay::none;
  bool reload = false;
  bool schedule = true;  ///< False if it takes constant steps only.
};

/// Step k, from k = 1, has the size step_size · k^-decay.
struct Hyperparameters {
  double step_size = 0;
  double decay = 0;
  double momentum = 0;  ///< 0 for SGD, above 0 for Nesterov, and r for divergent momentum.
  double weight_decay = 0;
};

/// The optimizer cannot be talked to any more. This is no failed law: the run is void.
struct Unreachable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// An optimizer that acts on each coordinate alone. Each call returns its current point. The laws
/// call it from one thread at a time, and `start` many times.
class BlackBox {
 public:
  BlackBox() = default;
  BlackBox(const BlackBox&) = delete;
  BlackBox& operator=(const BlackBox&) = delete;
  virtual ~BlackBox() = default;

  virtual Declaration declaration() const = 0;
  /// Builds a fresh optimizer at x.
  virtual std::vector<double> start(const Hyperparameters& settings, std::span<const double> x) = 0;
  /// Takes one step, given the gradient at the last point returned.
  virtual std::vector<double> step(std::span<const double> gradient) = 0;
  /// Saves the state, builds a new optimizer and loads the state into it, keeping x and k. Called
  /// only if declared.
  virtual std::vector<double> reload() { throw Unreachable("reload is declared but not written"); }
};

}  // namespace sgdcheck::conformance
