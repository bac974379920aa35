#include <sgdcheck/cli/inputs/text_file.hpp>

#include <fmt/core.h>
#include <boost/locale/utf.hpp>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include <sgdcheck/cli/terminal/text.hpp>

namespace sgdcheck::cli {
namespace {

namespace utf = boost::locale::utf;

// A long line is cut to the characters around the caret.
std::string excerpt(std::string line, std::size_t column) {
  constexpr std::size_t reach = 60;
  std::ranges::replace(line, '\t', ' ');
  const std::size_t dropped = column > reach ? column - reach : 0;
  std::string_view shown = skip_characters(line, dropped);
  const std::size_t beyond = skip_characters(shown, 2 * reach).size();
  shown.remove_suffix(beyond);
  const std::string lead = dropped > 0 ? "..." : "";
  return fmt::format("  {}{}{}\n  {:>{}}", lead, shown, beyond > 0 ? "..." : "", '^',
                     lead.size() + column - dropped);
}

}  // namespace

InputError::InputError(const std::string& message) : std::invalid_argument(printable(message)) {}

std::string_view skip_characters(std::string_view text, std::size_t count) {
  while (!text.empty() && (!utf::utf_traits<char>::is_lead(text.front()) || count-- > 0)) {
    text.remove_prefix(1);
  }
  return text;
}

TextFile::TextFile(std::string path) : path_(std::move(path)), text_(most_bytes + 1, '\0') {
  std::ifstream file(path_, std::ios::binary);
  file.read(text_.data(), static_cast<std::streamsize>(text_.size()));
  if (file.fail() && !file.eof()) {
    throw InputError(
        fmt::format("cannot read '{}': {}", path_, std::generic_category().message(errno)));
  }
  text_.resize(static_cast<std::size_t>(file.gcount()));
  text_.shrink_to_fit();
  if (text_.size() > most_bytes) {
    throw InputError(fmt::format("{}: a file may have {} bytes. Split it.", path_, most_bytes));
  }
  if (const std::string_view mark = "\uFEFF"; text_.starts_with(mark)) {
    text_.erase(0, mark.size());
  }
  require_plain_lines();
}

void TextFile::require_plain_lines() const {
  std::size_t number = 1;
  auto line_start = text_.begin();
  for (auto next = text_.begin(); next != text_.end();) {
    const utf::code_point c = utf::utf_traits<char>::decode(next, text_.end());
    if (c == 0 || !utf::is_valid_codepoint(c)) {
      throw InputError(
          fmt::format("{}:{}: the file is not UTF-8 text. Save it as UTF-8.", path_, number));
    }
    if (c == '\r' && (next == text_.end() || *next != '\n')) {
      throw InputError(fmt::format("{}:{}: a line ends in CR alone. Save the file with LF or CRLF.",
                                   path_, number));
    }
    if (c == '\n') {
      ++number;
      line_start = next;
    } else if (std::cmp_greater(next - line_start, most_line_bytes)) {
      throw InputError(
          fmt::format("{}:{}: a line may have {} bytes.", path_, number, most_line_bytes));
    }
  }
}

std::string TextFile::line(std::size_t number) const {
  const std::string_view tail = from({number, 1});
  return std::string(tail.substr(0, tail.find_first_of("\r\n")));
}

std::string_view TextFile::from(Position position) const {
  std::string_view tail = text_;
  for (std::size_t number = 1; number < position.line && !tail.empty(); ++number) {
    tail.remove_prefix(std::min(tail.find('\n'), tail.size() - 1) + 1);
  }
  return skip_characters(tail, position.column - 1);
}

Position TextFile::start_of(std::string_view tail) const {
  const std::string head = text_.substr(0, text_.size() - tail.size());
  return {1 + static_cast<std::size_t>(std::ranges::count(head, '\n')),
          1 + display_width(head.substr(head.rfind('\n') + 1))};
}

void TextFile::fail(Position position, const std::string& message) const {
  throw InputError(fmt::format("{}:{}:{}: {}\n{}", path_, position.line, position.column, message,
                               excerpt(line(position.line), position.column)));
}

}  // namespace sgdcheck::cli
