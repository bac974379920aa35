#include <sgdcheck/cli/inputs/csv_header.hpp>

#include <boost/locale/utf.hpp>

#include <algorithm>
#include <cctype>
#include <utility>

#include <sgdcheck/cli/inputs/csv_rows.hpp>
#include <sgdcheck/engine/language/spelling.hpp>

namespace sgdcheck::cli {
namespace {

using Strings = std::vector<std::string>;

// As formulas spell it, so that the header θ is the name theta. A run of spaces or line ends is one
// space.
std::string spelled(const std::string& text) {
  std::string result;
  for (auto next = text.begin(); next != text.end();) {
    const auto start = next;
    const char32_t c = boost::locale::utf::utf_traits<char>::decode(next, text.end());
    if (c == ' ' || c == '\n' || c == '\r' || c == U'\u00A0') {
      result += result.ends_with(' ') ? "" : " ";
    } else {
      const std::string ascii = c < 0x80 ? "" : language::ascii_for(c);
      result += ascii.empty() ? std::string(start, next) : ascii;
    }
  }
  return result;
}

std::vector<std::size_t> matches_of(const std::string& name, const Strings& cells,
                                    const Strings& wanted) {
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  std::vector<std::size_t> exact;
  std::vector<std::size_t> loose;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i] == name) {
      exact.push_back(i);
    } else if (std::ranges::equal(cells[i], name, {}, lower, lower) &&
               std::ranges::count(wanted, cells[i]) == 0) {
      loose.push_back(i);
    }
  }
  return exact.empty() ? loose : exact;
}

// A title may repeat a header's word, but it is narrower.
auto merit(const CsvHeader& header) {
  return std::pair(
      std::ranges::count_if(header.matches, [](const auto& found) { return !found.empty(); }),
      std::ranges::count_if(header.cells, [](const auto& cell) { return !cell.empty(); }));
}

}  // namespace

CsvHeader find_header(std::string_view start, const Strings& wanted) {
  Strings names;
  std::ranges::transform(wanted, std::back_inserter(names), spelled);
  // The semicolon is first so that it wins in a file of one column, where 1,5 is one number.
  const bool is_declared = start.starts_with("sep=") && start.find_first_of("\r\n") == 5;
  CsvHeader best;
  for (const char separator : is_declared ? start.substr(4, 1) : ";\t,") {
    CsvRows rows(separator, start.size(), [&](std::size_t row, CsvRows::Cells cells) {
      if (row > CsvHeader::last_row) {
        return;
      }
      CsvHeader header{separator, row, {cells.begin(), cells.end()}};
      Strings spellings;
      std::ranges::transform(cells, std::back_inserter(spellings), spelled);
      for (const std::string& name : names) {
        header.matches.push_back(matches_of(name, spellings, names));
      }
      if (merit(header) > merit(best)) {
        best = std::move(header);
      }
    });
    constexpr std::size_t piece = 4096;
    for (std::size_t at = 0; at < start.size() && rows.row() <= CsvHeader::last_row; at += piece) {
      rows.feed(start.substr(at, piece));
    }
    rows.finish();
  }
  return best;
}

}  // namespace sgdcheck::cli
