#pragma once

#include <string>
#include <vector>

namespace sgdcheck::cli {

/// Valid UTF-8 without control characters, but for tabs and line ends: safe in XML and on a screen.
std::string printable(const std::string& text);

/// The number of code points, which is the width of Latin, Greek and mathematical text.
std::size_t display_width(const std::string& text);

/// Fills lines of `width` columns with pieces, a space apart. A piece is never split.
std::vector<std::string> fill_lines(const std::vector<std::string>& pieces, std::size_t width);
/// Likewise with the words of a text.
std::vector<std::string> wrap(const std::string& text, std::size_t width);

/// A command that a POSIX shell splits into exactly these words.
std::string shell_command(const std::vector<std::string>& words);

}  // namespace sgdcheck::cli
