#include <sgdcheck/optimizers/chains.hpp>

namespace sgdcheck {

Start start_at(const Vector& x) {
  return [x](Randomness& /*random*/) { return x; };
}

Start start_in_box(const Vector& low, const Vector& high) {
  return [low, widths = high - low](Randomness& random) {
    Vector x = low;
    for (std::size_t i = 0; i < x.size(); ++i) {
      x[i] += widths[i] * random.uniform();
    }
    return x;
  };
}

Process chain(const Optimizer& optimizer, const StochasticGradient& gradient, const Start& start) {
  return {.start = [=](Randomness& random) { return optimizer.start(start(random)).flattened(); },
          .step =
              [=](const Vector& state, const Real& n, Randomness& random) {
                const Iterate from = optimizer.unflatten(state);
                return optimizer.step(from, gradient(from.x, random), n).flattened();
              },
          .observe = [=](const Vector& state) { return optimizer.unflatten(state).x; }};
}

}  // namespace sgdcheck
