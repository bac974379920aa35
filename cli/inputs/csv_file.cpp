#include <sgdcheck/cli/inputs/csv_file.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cmath>
#include <deque>
#include <system_error>
#include <utility>

#include <sgdcheck/cli/inputs/csv_number.hpp>
#include <sgdcheck/cli/inputs/csv_rows.hpp>
#include <sgdcheck/cli/inputs/text_file.hpp>

namespace sgdcheck::cli {
namespace {

std::string quoted(std::string_view cell) {
  const std::size_t beyond = skip_characters(cell, 40).size();
  return fmt::format("'{}{}'", cell.substr(0, cell.size() - beyond), beyond > 0 ? "..." : "");
}

bool is_summary_label(std::string_view cell) {
  cell.remove_suffix(cell.ends_with(':') ? 1 : 0);
  constexpr std::array<std::string_view, 6> labels{"total", "totals", "grand total",
                                                   "sum",   "mean",   "average"};
  return std::ranges::any_of(labels, [&](std::string_view label) {
    return std::ranges::equal(cell, label, {}, [](unsigned char c) { return std::tolower(c); });
  });
}

// Collects the numbers of the used columns.
class Table {
 public:
  Table(const std::string& path, const CsvHeader& header, char mark)
      : path_(path),
        header_(header),
        mark_(mark),
        columns_(header.matches.size()),
        least_width_(header.cells.size()) {
    while (header.cells[least_width_ - 1].empty()) {
      --least_width_;
    }
    for (const std::vector<std::size_t>& found : header.matches) {
      if (found.size() > 1) {
        fail(header.row, found[1],
             fmt::format("column {} has this header too. Rename one.", found[0] + 1));
      }
    }
  }

  std::map<std::size_t, std::size_t> row_numbers;

  void add(std::size_t row, CsvRows::Cells cells) {
    if (row <= header_.row || std::ranges::all_of(cells, &std::string::empty)) {
      return;
    }
    if (cells.size() < least_width_ || cells.size() > header_.cells.size()) {
      fail(row, std::min(cells.size(), header_.cells.size()),
           fmt::format("the row has {} cell{}, but the header has {}. {}", cells.size(),
                       cells.size() == 1 ? "" : "s", header_.cells.size(),
                       cells.size() < least_width_
                           ? "Complete the row or delete it."
                           : "A cell with the separator in it needs quotes."));
    }
    if ((columns_[0].size() + 1) * columns_.size() > CsvFile::most_values) {
      fail(row, 0,
           fmt::format("the used columns may have {} values. Take a sample of the rows.",
                       CsvFile::most_values));
    }
    if (row != std::exchange(last_row_, row) + 1) {
      row_numbers.emplace(columns_[0].size(), row);
    }
    for (std::size_t j = 0; j < columns_.size(); ++j) {
      const std::size_t column = header_.matches[j][0];
      add_number(row, column, cells[column], columns_[j]);
    }
    const auto label = std::ranges::find_if(cells, is_summary_label);
    if (label == cells.end()) {
      // Labels among the data are categories, not summaries.
      has_categories_ = has_categories_ || summary_.row > 0;
    } else if (summary_.row == 0) {
      summary_ = {row, static_cast<std::size_t>(label - cells.begin()), *label};
    }
  }

  Samples samples() {
    if (columns_[0].empty()) {
      throw InputError(
          fmt::format("{}: there is no data under the header in row {}.", path_, header_.row));
    }
    if (summary_.row > header_.row + 1 && !has_categories_) {
      fail(summary_.row, summary_.column,
           fmt::format("{} marks a summary of the rows above, not data. Delete the row, or change "
                       "this cell.",
                       quoted(summary_.cell)));
    }
    // Semicolons between the cells are the sign of a region with decimal commas.
    const char usual = header_.separator == ';' && least_width_ > 1 ? ',' : '.';
    for (const char mark : {'.', ','}) {
      const Seen& own = seen_[mark == ',' ? 1 : 0];
      const Seen& other = seen_[mark == ',' ? 0 : 1];
      // Between commas, a spreadsheet that writes 0.5 means thousands by "1,234".
      if (other.is_sure && !own.is_sure && (other.has_thousands || mark == header_.separator)) {
        for (double* value : own.doubtful) {
          *value = std::round(1000 * *value);
        }
      } else if (own.doubt.row > 0 && (other.is_sure || (!own.is_sure && mark != usual))) {
        fail(
            own.doubt.row, own.doubt.column,
            fmt::format(
                R"({} is ambiguous: the '{}' may be a decimal mark or set off thousands. Add decimal = "." or decimal = "," to [data].)",
                quoted(own.doubt.cell), mark));
      }
    }
    Samples result(columns_.size(), columns_[0].size());
    for (std::size_t j = 0; j < columns_.size(); ++j) {
      std::ranges::copy(columns_[j], result.coordinate(j).begin());
    }
    return result;
  }

  [[noreturn]] void fail(std::size_t row, std::size_t column, const std::string& message) const {
    const bool is_named = column < header_.cells.size() && !header_.cells[column].empty();
    throw InputError(fmt::format("{}: row {}, column {}{}: {}", path_, row, column + 1,
                                 is_named ? " (" + quoted(header_.cells[column]) + ")" : "",
                                 message));
  }

 private:
  struct Place {
    std::size_t row = 0;
    std::size_t column = 0;
    std::string cell;
  };

  // Of one decimal mark: whether some number surely has it, and the first that may.
  struct Seen {
    bool is_sure = false;
    bool has_thousands = false;  // Set off by the other mark.
    Place doubt;
    std::deque<double*> doubtful;
  };

  void add_number(std::size_t row, std::size_t column, const std::string& cell,
                  std::deque<double>& values) {
    const std::optional<CellNumber> read = read_cell_number(cell, mark_);
    if (!read) {
      refuse(row, column, cell);
    }
    Seen& seen = seen_[read->mark == ',' ? 1 : 0];
    values.push_back(read->value);
    if (read->is_ambiguous) {
      seen.doubt = seen.doubtful.empty() ? Place{row, column, cell} : seen.doubt;
      seen.doubtful.push_back(&values.back());
    }
    seen.has_thousands = seen.has_thousands || read->has_thousands;
    seen.is_sure = seen.is_sure || (read->mark != 0 && !read->is_ambiguous);
  }

  [[noreturn]] void refuse(std::size_t row, std::size_t column, const std::string& cell) const {
    if (cell.empty()) {
      fail(row, column, "the value is missing. Fill it in or delete the row.");
    }
    if (cell == header_.cells[column]) {
      fail(row, column, "the header is repeated here. Delete this row.");
    }
    fail(
        row, column,
        fmt::format(
            "{} is not a finite number{}. Write a plain number, without a unit, or delete the row.",
            quoted(cell), mark_ == 0 ? "" : fmt::format(" with the decimal mark '{}'", mark_)));
  }

  const std::string& path_;
  const CsvHeader& header_;
  char mark_;
  std::vector<std::deque<double>> columns_;
  std::size_t least_width_;  // Up to the last header that is not empty.
  std::array<Seen, 2> seen_;
  std::size_t last_row_ = 0;
  Place summary_;
  bool has_categories_ = false;
};

}  // namespace

CsvFile::CsvFile(std::string path, const std::vector<std::string>& wanted)
    : path_(std::move(path)), stream_(path_, std::ios::binary) {
  next_block();
  if (block_.starts_with("\xFF\xFE") || block_.starts_with("\xFE\xFF") ||
      block_.find('\0') != std::string::npos) {
    throw InputError(
        path_ +
        ": this is UTF-16, a workbook, or another file with NUL bytes. Save it as \"CSV UTF-8\".");
  }
  if (const std::string_view mark = "\uFEFF"; block_.starts_with(mark)) {
    block_.erase(0, mark.size());
  }
  header_ = find_header(block_, wanted);
  if (header_.row == 0) {
    throw InputError(
        fmt::format("{}: there is no header in the first {} rows. The file needs one, and rows of "
                    "numbers under it.",
                    path_, CsvHeader::last_row));
  }
}

bool CsvFile::next_block() {
  block_.resize(most_row_bytes);
  stream_.read(block_.data(), static_cast<std::streamsize>(block_.size()));
  if (stream_.fail() && !stream_.eof()) {
    throw InputError(
        fmt::format("cannot read '{}': {}", path_, std::generic_category().message(errno)));
  }
  block_.resize(static_cast<std::size_t>(stream_.gcount()));
  return !block_.empty();
}

Samples CsvFile::read(char decimal_mark) {
  Table table(path_, header_, decimal_mark);
  CsvRows rows(header_.separator, header_.row,
               [&](std::size_t row, CsvRows::Cells cells) { table.add(row, cells); });
  const auto require = [&](bool is_met, const std::string& message) {
    if (!is_met) {
      table.fail(rows.row(), rows.cells(), message);
    }
  };
  do {
    const std::size_t first = rows.row();
    require(rows.feed(block_),
            R"(a quote is out of place. Put the cell in quotes, and write a quote in it as "".)");
    require(rows.row() > first || block_.size() < most_row_bytes,
            fmt::format("a row may have {} bytes. Is a quote never closed?", most_row_bytes));
  } while (next_block());
  require(rows.finish(), "a quote is never closed.");
  row_numbers_ = std::move(table.row_numbers);
  return table.samples();
}

}  // namespace sgdcheck::cli
