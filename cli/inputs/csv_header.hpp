#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace sgdcheck::cli {

struct CsvHeader {
  static constexpr std::size_t last_row = 100;

  char separator = ',';
  std::size_t row = 0;  ///< 0 if the text has only blank rows.
  std::vector<std::string> cells;
  /// For each wanted header, the cells that match it: exactly if any does, else but for case.
  std::vector<std::vector<std::size_t>> matches;
};

/// The separator and the row that give the most of the wanted headers, from the start of a file.
CsvHeader find_header(std::string_view start, const std::vector<std::string>& wanted);

}  // namespace sgdcheck::cli
