#include <sgdcheck/optimizers/minima/search/curvature.hpp>

#include <algorithm>
#include <array>

#include <tbb/parallel_for.h>

namespace sgdcheck::minima {
namespace {

/// An eigenvalue below these shares of its `gross_form` has lost half its digits: in the Hessian,
/// and then after one round of products.
constexpr std::array cancelled{1e-9, 1e-17};

/// A mode, and the Hessian times its direction.
struct Product {
  std::size_t mode;
  Point value;
};

/// Diagonalises the Hessian again in the basis of its modes, where it is graded.
std::vector<Mode> corrected(const std::vector<Mode>& modes, std::vector<Product> products) {
  const std::size_t d = modes.size();
  Square graded(d * d);
  for (std::size_t k = 0; k < d; ++k) {
    graded[k * d + k] = modes[k].value;
  }
  // The softer of two modes gives their entry with the smaller error, so it comes last.
  std::ranges::sort(products, std::greater(),
                    [&](const Product& product) { return std::abs(modes[product.mode].value); });
  for (const auto& [k, value] : products) {
    for (std::size_t l = 0; l < d; ++l) {
      graded[k * d + l] = graded[l * d + k] = inner(modes[l].direction, value);
    }
  }
  if (!all_finite(graded)) {
    return modes;
  }
  std::vector<Mode> result = modes_of(graded);
  for (Mode& mode : result) {
    Point direction(d);
    for (std::size_t l = 0; l < d; ++l) {
      direction = moved(std::move(direction), mode.direction[l], modes[l].direction);
    }
    mode.direction = std::move(direction);
  }
  return result;
}

/// Returns whether any eigenvalue was below `share`.
bool correct_modes(std::vector<Curvature>& curvatures, const ExpectedLoss& loss,
                   const std::vector<Point>& points, const Point& units, double width,
                   double share) {
  const std::size_t d = units.size();
  std::vector<std::vector<Product>> products(points.size());
  std::vector<Point> inputs;
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t k = 0; const auto& [value, v] : curvatures[i].modes) {
      if (std::abs(value) < share * gross_form(curvatures[i].hessian, v)) {
        products[i].push_back({k});
        std::ranges::transform(v, units, std::back_inserter(inputs.emplace_back(points[i])),
                               std::multiplies());
      }
      ++k;
    }
  }
  if (inputs.empty()) {
    return false;
  }
  const Samples found = loss.along(samples_of(inputs, 2 * d), width);
  for (std::size_t i = 0, next = 0; i < points.size(); ++i) {
    for (Product& product : products[i]) {
      for (std::size_t j = 0; j < d; ++j) {
        product.value.push_back(found.coordinate(2 + j)[next] * units[j]);
      }
      ++next;
    }
  }
  tbb::parallel_for(std::size_t{0}, points.size(), [&](std::size_t i) {
    if (!products[i].empty()) {
      curvatures[i].modes = corrected(curvatures[i].modes, std::move(products[i]));
    }
  });
  return true;
}

}  // namespace

std::vector<Curvature> curvatures_at(const ExpectedLoss& loss, const std::vector<Point>& points,
                                     const Point& units, double width) {
  const std::size_t d = units.size();
  const Samples found = loss.curvatures(samples_of(points, d), width);
  std::vector<Curvature> result(points.size());
  tbb::parallel_for(std::size_t{0}, points.size(), [&](std::size_t i) {
    Curvature& at = result[i];
    at = {.rounding = found.coordinate(0)[i], .gross_slopes = Point(d), .hessian = Square(d * d)};
    for (std::size_t j = 0; j < d; ++j) {
      at.gross_slopes[j] = std::abs(found.coordinate(1 + j)[i]) * units[j];
    }
    for (std::size_t k = 0; k < d * d; ++k) {
      at.hessian[k] = found.coordinate(1 + d + k)[i] * (units[k / d] * units[k % d]);
    }
    if (all_finite(at.hessian)) {
      at.modes = modes_of(at.hessian);
    }
  });
  for (const double share : cancelled) {
    if (!correct_modes(result, loss, points, units, width, share)) {
      break;
    }
  }
  return result;
}

bool has_sharpened(const Curvature& before, const Curvature& after) {
  const std::size_t d = std::min(before.gross_slopes.size(), after.gross_slopes.size());
  for (std::size_t j = 0; j < d; ++j) {
    // A curvature that cannot change the slope across the box is rounding, or a kink's tail.
    const double now = std::abs(after.hessian[j * (d + 1)]);
    if (now > 1.5 * std::abs(before.hessian[j * (d + 1)]) && now > after.gross_slopes[j]) {
      return true;
    }
  }
  return false;
}

}  // namespace sgdcheck::minima
