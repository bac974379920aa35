#pragma once

#include <fstream>
#include <map>
#include <string>
#include <vector>

#include <sgdcheck/cli/inputs/csv_header.hpp>
#include <sgdcheck/engine/evidence/samples.hpp>

namespace sgdcheck::cli {

/// A table as a spreadsheet saves it. Whatever is wrong throws InputError.
class CsvFile {
 public:
  static constexpr std::size_t most_values = 30'000'000;
  static constexpr std::size_t most_row_bytes = std::size_t{1} << 20;

  /// Reads as far as the header, which may lack some of the wanted columns.
  CsvFile(std::string path, const std::vector<std::string>& wanted);

  const CsvHeader& header() const { return header_; }
  /// Reads the rest, once: a sample for each row, with the wanted columns as its coordinates. Each
  /// must have a match. `decimal_mark` is '.' or ',', or 0 to tell it from the numbers.
  Samples read(char decimal_mark);
  /// After `read`: the index and the row of each sample that is not in the row after the last one.
  const std::map<std::size_t, std::size_t>& row_numbers() const { return row_numbers_; }

 private:
  bool next_block();

  std::string path_;
  std::ifstream stream_;
  std::string block_;
  CsvHeader header_;
  std::map<std::size_t, std::size_t> row_numbers_;
};

}  // namespace sgdcheck::cli
