#include <sgdcheck/cli/terminal/text.hpp>

#include <boost/locale/utf.hpp>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <sstream>
#include <string_view>

namespace sgdcheck::cli {
namespace {

namespace utf = boost::locale::utf;

bool is_printable(utf::code_point c) {
  const bool control = (c < 0x20 && c != '\n' && c != '\t') || (0x7F <= c && c < 0xA0);
  return utf::is_valid_codepoint(c) && !control && c != 0xFFFE && c != 0xFFFF;
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("+,-./:@_").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) {
    return word;
  }
  std::string quoted = "'";
  for (const char c : word) {
    quoted += c == '\'' ? "'\\''" : std::string(1, c);
  }
  return quoted + "'";
}

}  // namespace

std::string printable(const std::string& text) {
  std::string clean;
  for (auto next = text.begin(); next != text.end();) {
    const auto start = next;
    const utf::code_point c = utf::utf_traits<char>::decode(next, text.end());
    clean += is_printable(c) ? std::string(start, next) : "\uFFFD";
    if (!utf::is_valid_codepoint(c)) {
      next = start + 1;
    }
  }
  return clean;
}

std::size_t display_width(const std::string& text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, utf::utf_traits<char>::is_lead));
}

std::vector<std::string> fill_lines(const std::vector<std::string>& pieces, std::size_t width) {
  std::vector<std::string> lines;
  for (const std::string& piece : pieces) {
    if (lines.empty() || display_width(lines.back()) + 1 + display_width(piece) > width) {
      lines.push_back(piece);
    } else {
      lines.back() += ' ' + piece;
    }
  }
  return lines;
}

std::vector<std::string> wrap(const std::string& text, std::size_t width) {
  std::istringstream words(text);
  return fill_lines({std::istream_iterator<std::string>(words), {}}, width);
}

std::string shell_command(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words) {
    command += (command.empty() ? "" : " ") + shell_word(word);
  }
  return command;
}

}  // namespace sgdcheck::cli
