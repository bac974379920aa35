#include <sgdcheck/engine/numbers/matrix.hpp>

#include <stdexcept>
#include <utility>

namespace sgdcheck {
namespace {

void require_same_size(std::size_t a, std::size_t b) {
  if (a != b) {
    throw std::invalid_argument("sizes " + std::to_string(a) + " and " + std::to_string(b) +
                                " do not match");
  }
}

Vector pairwise(const Vector& a, const Vector& b, Real (*operation)(const Real&, const Real&)) {
  require_same_size(a.size(), b.size());
  Vector result(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    result[i] = operation(a[i], b[i]);
  }
  return result;
}

Real reduce(const Vector& a, Real (*operation)(const Real&, const Real&)) {
  Real result = a.at(0);
  for (std::size_t i = 1; i < a.size(); ++i) {
    result = operation(result, a[i]);
  }
  return result;
}

// A structural zero adds nothing to a term, which keeps traces of sparse products short.
void add_product(Real& sum, const Real& a, const Real& b) {
  if (!(a.is(0) && b.is_symbolic()) && !(b.is(0) && a.is_symbolic())) {
    sum += a * b;
  }
}

}  // namespace

Vector operator+(const Vector& a, const Vector& b) { return pairwise(a, b, operator+); }
Vector operator-(const Vector& a, const Vector& b) { return pairwise(a, b, operator-); }

Vector operator*(const Real& factor, const Vector& a) {
  Vector result(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    add_product(result[i], factor, a[i]);
  }
  return result;
}

Real dot(const Vector& a, const Vector& b) {
  require_same_size(a.size(), b.size());
  Real sum;
  for (std::size_t i = 0; i < a.size(); ++i) {
    add_product(sum, a[i], b[i]);
  }
  return sum;
}

Real norm(const Vector& a) {
  return a.size() == 1 ? abs(a[0]) : sqrt_of_nonnegative(squared_norm(a));
}

Vector unit_vector(std::size_t dimension, std::size_t index) {
  Vector result(dimension);
  result.at(index) = 1;
  return result;
}

Vector joined(Vector front, const Vector& back) {
  front.insert(front.end(), back.begin(), back.end());
  return front;
}

Vector slice(const Vector& a, std::size_t first, std::size_t count) {
  Vector result(count);
  for (std::size_t i = 0; i < count; ++i) {
    result[i] = a.at(first + i);
  }
  return result;
}

Real min(const Vector& a) { return reduce(a, min); }
Real max(const Vector& a) { return reduce(a, max); }

std::vector<double> to_doubles(const Vector& a) {
  std::vector<double> result(a.size());
  std::ranges::transform(a, result.begin(), &Real::to_double);
  return result;
}

Vector from_doubles(const std::vector<double>& a) {
  Vector result(a.size());
  std::ranges::transform(a, result.begin(), [](double x) { return Real::floating(x); });
  return result;
}

Matrix::Matrix(std::size_t rows, Vector entries) : rows_(rows), entries_(std::move(entries)) {
  require_same_size(rows_ * columns(), entries_.size());
}

Matrix::Matrix(std::size_t rows, std::size_t columns,
               const std::function<Real(std::size_t, std::size_t)>& entry)
    : rows_(rows), entries_(rows * columns) {
  for (std::size_t k = 0; k < entries_.size(); ++k) {
    entries_[k] = entry(k / columns, k % columns);
  }
}

Matrix::Matrix(std::initializer_list<std::initializer_list<Real>> rows) : rows_(rows.size()) {
  for (const auto& entries : rows) {
    require_same_size(entries.size(), rows.begin()->size());
    entries_.insert(entries_.end(), entries);
  }
}

Matrix Matrix::zero(std::size_t size) { return diagonal(Vector(size)); }
Matrix Matrix::identity(std::size_t size) { return diagonal(Vector(size, 1)); }

Matrix Matrix::diagonal(const Vector& entries) {
  return {entries.size(), entries.size(),
          [&](std::size_t i, std::size_t j) { return i == j ? entries[i] : 0; }};
}

Vector Matrix::row(std::size_t i) const { return slice(entries_, i * columns(), columns()); }
Vector Matrix::column(std::size_t j) const { return transpose(*this).row(j); }

Matrix operator+(const Matrix& a, const Matrix& b) {
  require_same_size(a.rows(), b.rows());
  return {a.rows(), a.entries() + b.entries()};
}

Matrix operator-(const Matrix& a, const Matrix& b) {
  require_same_size(a.rows(), b.rows());
  return {a.rows(), a.entries() - b.entries()};
}

Matrix operator*(const Real& factor, const Matrix& a) { return {a.rows(), factor * a.entries()}; }

Matrix operator*(const Matrix& a, const Matrix& b) {
  require_same_size(a.columns(), b.rows());
  return {a.rows(), b.columns(), [&](std::size_t i, std::size_t j) {
            Real sum;
            for (std::size_t k = 0; k < b.rows(); ++k) {
              add_product(sum, a(i, k), b(k, j));
            }
            return sum;
          }};
}

Vector operator*(const Matrix& a, const Vector& x) { return (a * Matrix(x.size(), x)).entries(); }

Matrix transpose(const Matrix& a) {
  return {a.columns(), a.rows(), [&](std::size_t i, std::size_t j) { return a(j, i); }};
}

Matrix outer(const Vector& a, const Vector& b) { return Matrix(a.size(), a) * Matrix(1, b); }

Real trace(const Matrix& a) {
  require_same_size(a.rows(), a.columns());
  Real sum;
  for (std::size_t i = 0; i < a.rows(); ++i) {
    sum += a(i, i);
  }
  return sum;
}

Matrix Spectral::map(const std::function<Real(const Real&)>& function) const {
  Spectral mapped = *this;
  for (Real& value : mapped.values) {
    value = function(value);
  }
  return mapped.matrix();
}

}  // namespace sgdcheck
