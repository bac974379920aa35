#include <sgdcheck/optimizers/ensemble/table.hpp>

#include <cstdint>
#include <limits>
#include <stdexcept>

#include <sgdcheck/engine/numbers/tape.hpp>
#include <sgdcheck/optimizers/ensemble/ensemble.hpp>

namespace sgdcheck {

Table::Table(const Samples& samples) : rows_(samples.size()), columns_(samples.dimension()) {
  if (rows_ == 0) {
    throw std::invalid_argument("a table needs at least one row");
  }
  if (rows_ > std::numeric_limits<std::uint32_t>::max()) {
    throw std::invalid_argument("a table must have fewer than 2^32 rows");
  }
  cells_.reserve(rows_ * columns_ + 1);
  for (std::size_t i = 0; i < rows_; ++i) {
    for (std::size_t j = 0; j < columns_; ++j) {
      cells_.push_back(samples.coordinate(j)[i]);
    }
  }
  cells_.push_back(0);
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

}  // namespace sgdcheck
