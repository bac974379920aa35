#include <sgdcheck/optimizers/minima/search/points.hpp>

#include <algorithm>

namespace sgdcheck::minima {

double distance(const Point& a, const Point& b) {
  double sum = 0;
  for (std::size_t j = 0; j < a.size(); ++j) {
    sum += (a[j] - b[j]) * (a[j] - b[j]);
  }
  return std::sqrt(sum);
}

Point moved(Point from, double factor, const Point& direction) {
  for (std::size_t j = 0; j < from.size(); ++j) {
    from[j] += factor * direction[j];
  }
  return from;
}

Point normalised(Point a) {
  const double size = length(a);
  for (double& entry : a) {
    entry /= size;
  }
  return a;
}

Point times(const Square& matrix, const Point& a) {
  Point product(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    product[i] = std::inner_product(a.begin(), a.end(), &matrix[i * a.size()], 0.0);
  }
  return product;
}

double gross_inner(const Point& a, const Point& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                            [](double x, double y) { return std::abs(x * y); });
}

double gross_form(const Square& matrix, const Point& v) {
  double sum = 0;
  for (std::size_t i = 0; i < v.size(); ++i) {
    for (std::size_t j = 0; j < v.size(); ++j) {
      sum += std::abs(v[i] * matrix[i * v.size() + j] * v[j]);
    }
  }
  return sum;
}

bool all_finite(const std::vector<double>& values) {
  return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

double quantile(std::vector<double> values, double level) {
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) {
    return 0;
  }
  std::ranges::sort(values);
  return values[static_cast<std::size_t>(level * static_cast<double>(values.size() - 1))];
}

}  // namespace sgdcheck::minima
