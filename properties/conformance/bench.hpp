#pragma once

#include <functional>
#include <optional>
#include <random>

#include <sgdcheck/properties/conformance/form.hpp>

// Running a user's optimizer and recording what it does.
namespace sgdcheck::conformance {

using Point = std::vector<double>;

/// Odd, so that vectorised code has a remainder. Fixed, since some libraries compile for each size.
inline constexpr std::size_t coordinates = 67;

/// What an optimizer is asked to do.
struct Plan {
  Hyperparameters settings;
  Point start;
  std::size_t steps = 0;
  /// The gradient for step k, from k = 1, at the point x.
  std::function<Point(std::size_t k, const Point& x)> gradient;
  std::optional<std::size_t> reload_after;
};

/// What it did, in its first `coordinates` coordinates.
struct Run {
  Hyperparameters settings;
  std::optional<std::size_t> reload_after;
  std::vector<Point> points;     ///< From x₀.
  std::vector<Point> gradients;  ///< Step k's is at k − 1.
  Point end;                     ///< The last point, whole.
  /// Why it ended early, if it did: a point that is not finite, or one that moved without a step.
  std::string mishap;

  std::size_t steps() const { return gradients.size(); }
  double move(std::size_t k, std::size_t i) const { return points[k][i] - points[k - 1][i]; }
};

class Bench {
 public:
  explicit Bench(BlackBox& optimizer)
      : optimizer_(optimizer), declaration_(optimizer.declaration()) {}

  const Declaration& declaration() const { return declaration_; }
  /// Throws Unreachable on an answer of the wrong size.
  Run run(const Plan& plan);
  std::size_t calls() const { return calls_; }

  /// The form of the declared method that a short run follows, or comes closest to.
  Form form();
  bool follows_a_form();
  Rule rule(const Hyperparameters& settings) {
    return {form(), settings, declaration_.weight_decay};
  }

 private:
  Point counted(Point answer, std::size_t size);

  BlackBox& optimizer_;
  Declaration declaration_;
  std::size_t calls_ = 0;
  std::optional<Form> form_;
  bool follows_ = false;
};

/// Uniform on [−1, 1), and the same with every standard library.
double signed_unit(std::mt19937_64& random);
/// `coordinates` numbers of either sign, with sizes from 10^-decades to 10^decades.
Point scattered(std::mt19937_64& random, double decades);

/// Gradients that ignore the point, over twenty orders of magnitude. Some coordinates wait at 0 for
/// their first gradient, so that even a late, tiny step shows in full precision; some then coast.
Plan probe(const Hyperparameters& settings, std::size_t steps, std::uint64_t seed);

}  // namespace sgdcheck::conformance
