#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace sgdcheck::cli {

/// In characters, from 1.
struct Position {
  std::size_t line = 1;
  std::size_t column = 1;

  auto operator<=>(const Position&) const = default;
};

/// A fault in a user's file, with its place.
struct InputError : std::invalid_argument {
  explicit InputError(const std::string& message);
};

/// A small UTF-8 file that a person wrote, without its byte-order mark.
class TextFile {
 public:
  static constexpr std::size_t most_bytes = 1'000'000;
  static constexpr std::size_t most_line_bytes = 20'000;

  /// Throws if it cannot be read, is past the limits, or is not UTF-8.
  explicit TextFile(std::string path);

  const std::string& path() const { return path_; }
  const std::string& text() const { return text_; }
  /// Without its line end.
  std::string line(std::size_t number) const;
  /// The text from there to the end of the file.
  std::string_view from(Position position) const;
  /// Where a tail of the text starts.
  Position start_of(std::string_view tail) const;

  /// Throws `path:line:column: message`, with the line and a caret under it.
  [[noreturn]] void fail(Position position, const std::string& message) const;

 private:
  void require_plain_lines() const;

  std::string path_;
  std::string text_;
};

/// Drops the first `count` characters.
std::string_view skip_characters(std::string_view text, std::size_t count);

}  // namespace sgdcheck::cli
