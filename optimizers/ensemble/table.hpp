#pragma once

#include <cstddef>
#include <vector>

#include <sgdcheck/engine/evidence/samples.hpp>

namespace sgdcheck {

/// Data for `Randomness::row`, copied row after row so that a draw touches few cache lines.
class Table {
 public:
  /// Each sample becomes a row. Throws std::invalid_argument if there is none, or
  /// 2³² or more.
  explicit Table(const Samples& samples);

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  const double* row(std::size_t i) const { return cells_.data() + i * columns_; }

 private:
  std::size_t rows_;
  std::size_t columns_;
  std::vector<double> cells_;  ///< With one to spare, since they are read in pairs.
};

}  // namespace sgdcheck
