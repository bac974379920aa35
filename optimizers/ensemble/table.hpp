#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <sgdcheck/engine/evidence/samples.hpp>
#include <sgdcheck/optimizers/ensemble/instruction.hpp>

namespace sgdcheck {

/// Data for `Randomness::row`, laid out so that a draw touches few cache lines: the columns that
/// fill whole lines come row after row, and then the remaining ones likewise.
class Table {
 public:
  /// Each sample becomes a row. Throws std::invalid_argument if there is none, or
  /// 2³² or more.
  explicit Table(const Samples& samples);

  std::uint32_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  /// A `gather` may read on from it, past the end of the row.
  ensemble::Column column(std::size_t j) const;

 private:
  std::size_t offset(std::size_t row, std::size_t j) const;

  std::uint32_t rows_;
  std::size_t columns_;
  std::size_t lined_columns_;
  std::vector<double> cells_;
  std::size_t padding_;  ///< The cells before the first cache line.
};

}  // namespace sgdcheck
