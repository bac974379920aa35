#include <sgdcheck/optimizers/minima/box.hpp>

#include <cmath>
#include <random>

namespace sgdcheck::minima {

std::vector<std::vector<double>> points_in_box(const Model& model, std::size_t count,
                                               std::uint64_t seed) {
  std::mt19937_64 engine(seed);
  std::vector<std::vector<double>> points(count);
  for (std::vector<double>& point : points) {
    for (const Variable& variable : model.variables) {
      point.push_back(std::uniform_real_distribution(variable.low, variable.high)(engine));
    }
  }
  return points;
}

double unit_of(const Variable& variable) {
  if (variable.high > variable.low) {
    return (variable.high - variable.low) / 2;
  }
  return variable.low == 0 ? 1 : std::abs(variable.low);
}

}  // namespace sgdcheck::minima
