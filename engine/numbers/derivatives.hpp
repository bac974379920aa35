#pragma once

#include <functional>

#include <sgdcheck/engine/numbers/matrix.hpp>
#include <sgdcheck/engine/numbers/tape.hpp>

namespace sgdcheck {

/// The partial derivatives of a term, as terms, by reverse accumulation.
Vector gradient(const Real& term, const Vector& variables);
/// Those of one step of a tape by its inputs, given the values of all its steps.
Vector gradient(const Tape& tape, const Vector& values, std::size_t of_step);
/// Its derivatives by every step that is no constant.
Vector adjoints(const Tape& tape, const Vector& values, std::size_t of_step);

/// A function between vectors, traced once so that it and its Jacobian can be evaluated anywhere.
class SmoothMap {
 public:
  SmoothMap(std::size_t dimension, const std::function<Vector(const Vector&)>& function);

  Vector operator()(const Vector& x) const { return value_(x); }
  Matrix jacobian(const Vector& x) const;

 private:
  SmoothMap(const Vector& x, const Vector& y);
  SmoothMap(const Vector& x, const std::function<Vector(const Vector&)>& function);

  Tape value_;
  Tape jacobian_;
};

/// A real function of a vector, with its gradient and Hessian.
class SmoothFunction {
 public:
  using Function = std::function<Real(const Vector&)>;
  SmoothFunction(std::size_t dimension, const Function& function);

  std::size_t dimension() const { return dimension_; }
  Real operator()(const Vector& x) const { return value_(x).front(); }
  Vector gradient(const Vector& x) const { return gradient_(x); }
  Matrix hessian(const Vector& x) const { return gradient_.jacobian(x); }

 private:
  SmoothFunction(const Vector& x, const Function& function);

  std::size_t dimension_;
  Tape value_;
  SmoothMap gradient_;
};

}  // namespace sgdcheck
