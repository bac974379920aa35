#include <sgdcheck/cli/terminal/layout.hpp>

#include <fmt/core.h>

#include <algorithm>

#include <sgdcheck/cli/terminal/text.hpp>

namespace sgdcheck::cli {
namespace {

constexpr std::size_t label_width = 14;

std::string aligned(const Row& row, const std::vector<Column>& columns,
                    const std::vector<std::size_t>& widths, const Style& style) {
  std::string line;
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const Cell& cell = row.cells[i];
    const std::string text = style.paint(cell.text, cell.colour);
    const std::string padding(widths[i] - display_width(cell.text), ' ');
    line += (columns[i].right_aligned ? padding + text : text + padding) + "  ";
  }
  return line.erase(line.find_last_not_of(' ') + 1) + '\n';
}

}  // namespace

std::string table(const std::vector<Column>& columns, std::vector<Row> rows, const Style& style) {
  Row& headings = *rows.emplace(rows.begin());
  for (const Column& column : columns) {
    headings.cells.push_back({column.heading, Colour::bold});
  }
  std::vector<std::size_t> widths(columns.size());
  for (Row& row : rows) {
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      row.cells[i].text = printable(row.cells[i].text);
      widths.at(i) = std::max(widths.at(i), display_width(row.cells[i].text));
    }
  }
  std::string text;
  for (const Row& row : rows) {
    text += aligned(row, columns, widths, style);
    for (const std::string& note : row.notes) {
      text += std::string(note_indent, ' ') + printable(note) + '\n';
    }
  }
  return text;
}

Sheet::Sheet(const Cell& title, const Style& style)
    : style_(style), text_(style.paint(printable(title.text), title.colour) + '\n') {}

std::size_t Sheet::width() const { return style_.width - label_width; }

void Sheet::add_lines(const std::string& label, const std::vector<std::string>& lines) {
  for (std::size_t i = 0; i < lines.size(); ++i) {
    text_ += fmt::format("  {:<{}}{}\n", i == 0 ? label : "", label_width - 2, printable(lines[i]));
  }
}

void Sheet::add(const std::string& label, const std::vector<std::string>& paragraphs) {
  std::vector<std::string> lines;
  for (const std::string& paragraph : paragraphs) {
    const std::vector<std::string> wrapped = wrap(paragraph, width());
    lines.insert(lines.end(), wrapped.begin(), wrapped.end());
  }
  add_lines(label, lines);
}

}  // namespace sgdcheck::cli
