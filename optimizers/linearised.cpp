#include <sgdcheck/optimizers/linearised.hpp>

#include <sgdcheck/engine/numbers/precision.hpp>
#include <sgdcheck/engine/numbers/tape.hpp>
#include <sgdcheck/optimizers/chains.hpp>

namespace sgdcheck {

Matrix propagate_covariance(const Optimizer& optimizer, const Matrix& A, const Matrix& S,
                            const Matrix& covariance, const Real& n) {
  const std::size_t d = A.rows();
  const std::size_t size = covariance.rows();
  // M R for the step M of (state, noise), given the rows of Rᵀ.
  const auto stepped = [&](const Matrix& rows) {
    Vector entries;
    for (std::size_t i = 0; i < rows.rows(); ++i) {
      const Iterate from = optimizer.unflatten(slice(rows.row(i), 0, size));
      const Vector gradient = A * from.x + slice(rows.row(i), size, d);
      entries = joined(std::move(entries), optimizer.step(from, gradient, n).flattened());
    }
    return transpose(Matrix(rows.rows(), entries));
  };
  const Matrix joint(size + d, size + d, [&](std::size_t i, std::size_t j) -> Real {
    if (i < size && j < size) {
      return covariance(i, j);
    }
    return i >= size && j >= size ? S(i - size, j - size) : 0;
  });
  const Matrix next = stepped(stepped(joint));
  // One triangle serves for both, which halves a traced step.
  return {size, size,
          [&](std::size_t i, std::size_t j) { return next(std::min(i, j), std::max(i, j)); }};
}

Matrix state_covariance(const Optimizer& optimizer, const Matrix& A, const Matrix& S,
                        std::size_t steps) {
  const std::size_t size = A.rows() * (1 + optimizer.slots);
  return {size, run_recursion(Vector(size * size), steps, [&](const Vector& state, const Real& n) {
            return propagate_covariance(optimizer, A, S, Matrix(size, state), n).entries();
          })};
}

Matrix point_covariance(const Optimizer& optimizer, const Matrix& A, const Matrix& S,
                        std::size_t steps) {
  return {A.rows(), A.rows(), state_covariance(optimizer, A, S, steps)};
}

Matrix stationary_covariance(const Optimizer& optimizer, const Matrix& A, const Matrix& S) {
  const std::size_t size = A.rows() * (1 + optimizer.slots);
  const std::size_t unknowns = size * (size + 1) / 2;
  const auto symmetric = [](const Vector& triangle, std::size_t rows) {
    return Matrix(rows, rows,
                  [&](std::size_t i, std::size_t j) { return triangle[in_triangle(i, j)]; });
  };
  const auto next = [&](const Vector& triangle, const Matrix& noise) {
    const Matrix covariance =
        propagate_covariance(optimizer, A, noise, symmetric(triangle, size), 1);
    Vector result;
    for (std::size_t i = 0; i < size; ++i) {
      result = joined(std::move(result), slice(covariance.row(i), 0, i + 1));
    }
    return result;
  };
  Vector columns;
  for (std::size_t k = 0; k < unknowns; ++k) {
    const Vector unit = unit_vector(unknowns, k);
    columns = joined(std::move(columns), unit - next(unit, Matrix::zero(A.rows())));
  }
  return symmetric(inverse(transpose(Matrix(unknowns, columns))) * next(Vector(unknowns), S),
                   A.rows());
}

Vector run_recursion(const Vector& start, std::size_t steps,
                     const std::function<Vector(const Vector& state, const Real& n)>& step) {
  if (precision().encloses_doubles) {
    const Vector inputs = variables("x", start.size() + 1);
    const Tape next(inputs, step(slice(inputs, 0, start.size()), inputs.back()));
    Vector state = start;
    for (std::size_t n = 1; n <= steps; ++n) {
      state = next(Real(1).in(Arithmetic::precise)*joined(std::move(state), {n}));
    }
    return state;
  }
  const Process process{.start = start_at(start),
                        .step = [&](const Vector& state, const Real& n, Randomness& /*random*/) {
                          return step(state, n);
                        }};
  return from_doubles(sample_at(simulate(process, {.chains = 1, .steps = steps}, {}), 0));
}

}  // namespace sgdcheck
