#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace sgdcheck::cli {

/// Splits CSV text into rows of cells, without their quotes and the spaces around them.
class CsvRows {
 public:
  using Cells = std::span<const std::string>;
  /// Rows are numbered from 1 as a spreadsheet shows them: blank ones count.
  using Visit = std::function<void(std::size_t row, Cells cells)>;

  /// Up to the row `last_lenient`, a quote out of place is text. Later it is a fault.
  CsvRows(char separator, std::size_t last_lenient, Visit visit);
  ~CsvRows();

  /// Both return false at a quote that is out of place or never closed, and pass on what `visit`
  /// throws.
  bool feed(std::string_view text);
  bool finish();

  /// The row being read, and the cells that it has so far.
  std::size_t row() const;
  std::size_t cells() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sgdcheck::cli
