#include <sgdcheck/cli/inputs/csv_number.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

namespace sgdcheck::cli {
namespace {

constexpr std::size_t none = std::string_view::npos;

bool is_digit(char c) { return '0' <= c && c <= '9'; }
char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

// 1,234 or 12,345,678, but not 0,123.
bool is_grouped(std::string_view text, char separator) {
  if (text.size() < 5 || text.size() % 4 == 0 || text.front() == '0') {
    return false;
  }
  for (std::size_t i = 0; i < text.size(); ++i) {
    if ((text.size() - i) % 4 == 0 ? text[i] != separator : !is_digit(text[i])) {
      return false;
    }
  }
  return true;
}

std::optional<double> plain_number(std::string_view text) {
  double value = 0;
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), value);
  const bool is_whole = error == std::errc() && stop == text.end();
  return is_whole && text.front() != '-' && std::isfinite(value) ? std::optional(value)
                                                                 : std::nullopt;
}

std::optional<double> marked_number(std::string_view text, char mark) {
  std::string plain(text);
  for (const std::string_view space : {"\u00A0", "\u202F"}) {
    for (std::size_t at = plain.find(space); at != none; at = plain.find(space, at)) {
      plain.erase(at + 1, space.size() - 1)[at] = ' ';
    }
  }
  for (const char separator : {other_mark(mark), ' ', '\''}) {
    const std::size_t end = plain.find(mark);
    if (is_grouped(std::string_view(plain).substr(0, end), separator) &&
        plain.find(separator, end) == none) {
      std::erase(plain, separator);
    }
  }
  if (plain.find(other_mark(mark)) != none) {
    return std::nullopt;
  }
  std::ranges::replace(plain, ',', '.');
  return plain_number(plain);
}

std::optional<CellNumber> unsigned_number(std::string_view text, char known) {
  CellNumber number{0, known};
  if (const auto last =
          std::find_if(text.rbegin(), text.rend(), [](char c) { return c == '.' || c == ','; });
      known == 0 && last != text.rend()) {
    const bool is_repeated = std::ranges::count(text, *last) > 1;
    number.mark = is_repeated ? other_mark(*last) : *last;
    number.is_ambiguous = is_grouped(text, number.mark);
    number.has_thousands = text.find(other_mark(number.mark)) != none;
  }
  std::optional<double> value = number.mark == ',' ? std::nullopt : plain_number(text);
  if (!value) {
    value = marked_number(text, number.mark == ',' ? ',' : '.');
  }
  if (!value) {
    return std::nullopt;
  }
  number.value = *value;
  return number;
}

}  // namespace

std::optional<CellNumber> read_cell_number(std::string_view cell, char mark) {
  double sign = 1;
  for (const std::string_view written : {"-", "+", "\u2212"}) {
    if (cell.starts_with(written)) {
      sign = written == "+" ? 1 : -1;
      cell.remove_prefix(written.size());
      break;
    }
  }
  std::optional<CellNumber> number = unsigned_number(cell, mark);
  if (number) {
    number->value *= sign;
  }
  return number;
}

}  // namespace sgdcheck::cli
