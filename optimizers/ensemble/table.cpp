#include <sgdcheck/optimizers/ensemble/table.hpp>

#include <bit>
#include <limits>
#include <stdexcept>

#include <sgdcheck/engine/numbers/tape.hpp>
#include <sgdcheck/optimizers/ensemble/ensemble.hpp>

namespace sgdcheck {
namespace {

constexpr std::size_t cache_line = 64 / sizeof(double);
constexpr std::size_t second_level_cache = (std::size_t{1} << 20) / sizeof(double);

std::uint32_t count_rows(const Samples& samples) {
  if (samples.size() == 0) {
    throw std::invalid_argument("a table needs at least one row");
  }
  if (samples.size() > std::numeric_limits<std::uint32_t>::max()) {
    throw std::invalid_argument("a table must have fewer than 2^32 rows");
  }
  return static_cast<std::uint32_t>(samples.size());
}

}  // namespace

Table::Table(const Samples& samples)
    : rows_(count_rows(samples)),
      columns_(samples.dimension()),
      lined_columns_(columns_ / cache_line * cache_line),
      cells_(cache_line + rows_ * columns_ + ensemble::gathered_columns),
      padding_(-std::bit_cast<std::uintptr_t>(cells_.data()) / sizeof(double) % cache_line) {
  for (std::size_t i = 0; i < rows_; ++i) {
    for (std::size_t j = 0; j < columns_; ++j) {
      cells_[offset(i, j)] = samples.coordinate(j)[i];
    }
  }
}

std::size_t Table::offset(std::size_t row, std::size_t j) const {
  return j < lined_columns_ ? padding_ + row * lined_columns_ + j
                            : padding_ + rows_ * lined_columns_ +
                                  row * (columns_ - lined_columns_) + j - lined_columns_;
}

ensemble::Column Table::column(std::size_t j) const {
  return {cells_.data() + offset(0, j), static_cast<std::uint32_t>(offset(1, j) - offset(0, j)),
          cells_.size() > second_level_cache};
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
