#include <sgdcheck/optimizers/ensemble/table.hpp>

#include <algorithm>
#include <stdexcept>

#include <sgdcheck/engine/numbers/tape.hpp>
#include <sgdcheck/optimizers/ensemble/ensemble.hpp>
#include <sgdcheck/optimizers/ensemble/split_mix.hpp>

namespace sgdcheck {
namespace {

constexpr std::size_t rows_ahead = 32;
constexpr std::size_t cells_per_cache_line = 8;

void prefetch(const double* row, std::size_t columns) {
  for (std::size_t j = 0; j + 1 < columns; j += cells_per_cache_line) {
    __builtin_prefetch(row + j);
  }
  __builtin_prefetch(row + columns - 1);
}

}  // namespace

Table::Table(const Samples& samples) : rows_(samples.size()), columns_(samples.dimension()) {
  if (rows_ == 0) {
    throw std::invalid_argument("a table needs at least one row");
  }
  cells_.reserve(rows_ * columns_);
  for (std::size_t i = 0; i < rows_; ++i) {
    for (std::size_t j = 0; j < columns_; ++j) {
      cells_.push_back(samples.coordinate(j)[i]);
    }
  }
}

Vector Randomness::row(const std::shared_ptr<const Table>& table) {
  if (table_ && table_ != table) {
    throw std::invalid_argument("a step may draw its rows from one table only");
  }
  table_ = table;
  Vector columns = variables("column", table->columns());
  cells_.insert(cells_.end(), columns.begin(), columns.end());
  return columns;
}

void ensemble::RowSampler::fill(double* slots, std::size_t count) {
  if (count == 0) {
    return;
  }
  const std::size_t width = generators_.size();
  const std::size_t columns = table_->columns();
  const UniformIndex index(table_->rows());
  const std::size_t size = count / columns * width;
  // The padding is only ever prefetched.
  drawn_.resize(size + rows_ahead, table_->row(0));
  for (std::size_t first = 0; first < size; first += width) {
    for (std::size_t lane = 0; lane < width; ++lane) {
      drawn_[first + lane] = table_->row(index(generators_[lane]));
    }
  }
  for (std::size_t i = 0; i < rows_ahead; ++i) {
    prefetch(drawn_[i], columns);
  }
  for (std::size_t first = 0; first < size; first += width) {
    for (std::size_t lane = 0; lane < width; ++lane) {
      prefetch(drawn_[first + lane + rows_ahead], columns);
      const double* row = drawn_[first + lane];
      for (std::size_t j = 0; j < columns; ++j) {
        slots[first * columns + j * width + lane] = row[j];
      }
    }
  }
}

}  // namespace sgdcheck
