#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <initializer_list>

#include <sgdcheck/engine/numbers/real.hpp>

// Small vectors and matrices of Real. Mismatched sizes throw std::invalid_argument.
namespace sgdcheck {

Vector operator+(const Vector& a, const Vector& b);
Vector operator-(const Vector& a, const Vector& b);
Vector operator*(const Real& factor, const Vector& a);
Real dot(const Vector& a, const Vector& b);
inline Real squared_norm(const Vector& a) { return dot(a, a); }
Real norm(const Vector& a);
Vector unit_vector(std::size_t dimension, std::size_t index);
Vector joined(Vector front, const Vector& back);
Vector slice(const Vector& a, std::size_t first, std::size_t count);
Real min(const Vector& a);
Real max(const Vector& a);
std::vector<double> to_doubles(const Vector& a);
Vector from_doubles(const std::vector<double>& a);

/// Where a symmetric matrix has an entry in its lower triangle, row after row.
inline std::size_t in_triangle(std::size_t i, std::size_t j) {
  return std::max(i, j) * (std::max(i, j) + 1) / 2 + std::min(i, j);
}

class Matrix {
 public:
  Matrix() = default;
  /// From its entries, row after row.
  Matrix(std::size_t rows, Vector entries);
  Matrix(std::size_t rows, std::size_t columns,
         const std::function<Real(std::size_t, std::size_t)>& entry);
  Matrix(std::initializer_list<std::initializer_list<Real>> rows);

  static Matrix zero(std::size_t size);
  static Matrix identity(std::size_t size);
  static Matrix diagonal(const Vector& entries);

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return rows_ == 0 ? 0 : entries_.size() / rows_; }
  const Vector& entries() const { return entries_; }
  const Real& operator()(std::size_t i, std::size_t j) const { return entries_[i * columns() + j]; }
  Real& operator()(std::size_t i, std::size_t j) { return entries_[i * columns() + j]; }
  Vector row(std::size_t i) const;
  Vector column(std::size_t j) const;

 private:
  std::size_t rows_ = 0;
  Vector entries_;
};

Matrix operator+(const Matrix& a, const Matrix& b);
Matrix operator-(const Matrix& a, const Matrix& b);
Matrix operator*(const Real& factor, const Matrix& a);
Matrix operator*(const Matrix& a, const Matrix& b);
Vector operator*(const Matrix& a, const Vector& x);
Matrix transpose(const Matrix& a);
Matrix outer(const Vector& a, const Vector& b);
Real trace(const Matrix& a);
inline Real frobenius_norm(const Matrix& a) { return norm(a.entries()); }

/// A symmetric matrix as basis · diag(values) · basisᵀ, with an orthogonal basis.
struct Spectral {
  Vector values;
  Matrix basis;

  Matrix matrix() const { return from_eigenbasis(Matrix::diagonal(values)); }
  Matrix to_eigenbasis(const Matrix& m) const { return transpose(basis) * m * basis; }
  Matrix from_eigenbasis(const Matrix& m) const { return basis * m * transpose(basis); }
  /// The matrix function: `function` applied to each eigenvalue.
  Matrix map(const std::function<Real(const Real&)>& function) const;
};

/// Eigenvalues ascend. Except in doubles the results are enclosed, so the vector of a repeated
/// eigenvalue has a wide interval.
Spectral diagonalise(const Matrix& symmetric);
/// The largest singular value.
Real operator_norm(const Matrix& a);
/// Exact on exact input. Every entry is undefined if the matrix is singular, and unresolved if
/// it may be.
Matrix inverse(const Matrix& a);
/// Of an exact matrix only; throws std::invalid_argument on another.
std::size_t rank(const Matrix& a);

}  // namespace sgdcheck
