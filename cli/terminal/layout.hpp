#pragma once

#include <string>
#include <vector>

#include <sgdcheck/cli/terminal/style.hpp>

namespace sgdcheck::cli {

struct Cell {
  std::string text;
  Colour colour = Colour::plain;
};

struct Column {
  std::string heading;
  bool right_aligned = false;
};

struct Row {
  std::vector<Cell> cells;
  std::vector<std::string> notes;  ///< Lines under the row, which do not widen its columns.
};

inline constexpr std::size_t note_indent = 4;

std::string table(const std::vector<Column>& columns, std::vector<Row> rows, const Style& style);

/// A title, and under it labelled entries. An entry with nothing to say is left out.
class Sheet {
 public:
  Sheet(const Cell& title, const Style& style);

  /// The room for an entry's lines.
  std::size_t width() const;
  void add_lines(const std::string& label, const std::vector<std::string>& lines);
  /// Wraps each paragraph.
  void add(const std::string& label, const std::vector<std::string>& paragraphs);
  const std::string& text() const { return text_; }

 private:
  Style style_;
  std::string text_;
};

}  // namespace sgdcheck::cli
