#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <sgdcheck/engine/evidence/samples.hpp>

namespace sgdcheck {

/// Data for `Randomness::row`, copied row after row so that a draw touches few cache lines.
class Table {
 public:
  /// Each sample becomes a row. Throws std::invalid_argument if there is none.
  explicit Table(const Samples& samples);

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  const double* row(std::size_t i) const { return cells_.data() + i * columns_; }

 private:
  std::size_t rows_;
  std::size_t columns_;
  std::vector<double> cells_;
};

namespace ensemble {

/// Draws rows for a tile of chains. It is scalar code, and so the same on every instruction set.
class RowSampler {
 public:
  RowSampler(const Table& table, std::size_t width) : table_(&table), generators_(width) {}

  void seed(std::size_t lane, std::uint64_t state) { generators_[lane] = state; }
  /// Fills `count` slots with whole rows, one column in each slot.
  void fill(double* slots, std::size_t count);

 private:
  const Table* table_;
  std::vector<std::uint64_t> generators_;
  std::vector<const double*> drawn_;
};

}  // namespace ensemble
}  // namespace sgdcheck
