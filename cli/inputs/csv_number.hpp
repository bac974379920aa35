#pragma once

#include <optional>
#include <string_view>

namespace sgdcheck::cli {

/// A number as a spreadsheet writes it.
struct CellNumber {
  double value;
  char mark = 0;  ///< The decimal mark that it has or that its thousands imply: '.', ',' or 0.
  /// As in 1,234: the mark was read as a decimal one, but might set off thousands.
  bool is_ambiguous = false;
  /// As in 1,234.5 or 1,234,567: the other mark surely sets off thousands.
  bool has_thousands = false;
};

/// `mark` is the file's decimal mark, or 0 if that is not known. Empty unless the cell is a finite
/// number.
std::optional<CellNumber> read_cell_number(std::string_view cell, char mark);

}  // namespace sgdcheck::cli
