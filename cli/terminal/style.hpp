#pragma once

#include <cstdint>
#include <cstdio>
#include <string>

namespace sgdcheck::cli {

/// The values are those of the terminal's escape codes.
enum class Colour : std::uint8_t { plain = 0, bold = 1, red = 31, green = 32, yellow = 33 };

/// How to lay out text. The default suits a file.
struct Style {
  bool coloured = false;
  std::size_t width = 100;

  /// From the terminal behind the stream, if there is one, and from NO_COLOR.
  static Style of(std::FILE* stream);
  std::string paint(const std::string& text, Colour colour) const;
};

/// Whether the stream is a terminal that understands escape codes.
bool is_terminal(std::FILE* stream);

}  // namespace sgdcheck::cli
