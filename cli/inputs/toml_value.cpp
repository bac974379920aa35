// The only file that includes toml++.
#include <sgdcheck/cli/inputs/toml_value.hpp>

#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace sgdcheck::cli {
namespace {

using Kind = TomlValue::Kind;

Position start(const toml::source_region& region) {
  return {std::max(region.begin.line, 1U), std::max(region.begin.column, 1U)};
}

// Through a double, 0.1 would no longer be 1/10.
std::string digits_at(const TextFile& file, Position at) {
  const std::string_view tail = file.from(at);
  std::string digits(tail.substr(0, tail.find_first_of(" \t\r\n,]}#")));
  std::erase(digits, '_');
  return digits;
}

void fill(TomlValue& value, const toml::node& node, const TextFile& file, int depth) {
  constexpr int most_depth = 8;
  value.at = start(node.source());
  if (depth > most_depth) {
    file.fail(value.at, "lists and tables are nested too deeply.");
  }
  if (const auto* table = node.as_table()) {
    value.kind = Kind::table;
    for (const auto& [key, entry] : *table) {
      value.items.push_back({.key = std::string(key.str()), .key_at = start(key.source())});
      fill(value.items.back(), entry, file, depth + 1);
    }
    std::ranges::sort(value.items, {}, &TomlValue::key_at);
  } else if (const auto* list = node.as_array()) {
    value.kind = Kind::list;
    for (const toml::node& item : *list) {
      value.items.push_back({.key = value.key, .key_at = value.key_at});
      fill(value.items.back(), item, file, depth + 1);
    }
  } else if (const auto* string = node.as_string()) {
    value.kind = Kind::string;
    value.text = string->get();
  } else if (node.is_number()) {
    value.kind = Kind::number;
    value.text =
        node.is_integer() ? std::to_string(node.as_integer()->get()) : digits_at(file, value.at);
  }
}

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string trimmed(const std::string& text) {
  const std::size_t first = std::min(text.find_first_not_of(" \t"), text.size());
  return text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

std::string syntax_mend(const std::string& line, std::string_view cause) {
  if (std::ranges::any_of(std::array{"“", "”", "„", "‘", "’"},
                          [&](const char* quote) { return has(line, quote); })) {
    return "Replace the typographic quotes by straight ones (\").";
  }
  if (has(cause, "\\u00A0")) {
    return "Replace the no-break space by a plain one.";
  }
  if (has(cause, "redefine")) {
    return line.starts_with('[')
               ? "A table appears once, and each of a list of tables starts with [[double "
                 "brackets]]."
               : "A key appears once in its table.";
  }
  if (has(cause, "escape sequence")) {
    return "Formulas are not LaTeX: write gamma for \\gamma.";
  }
  const std::size_t equals = line.find('=');
  if (equals == std::string::npos) {
    return "";
  }
  const std::string key = trimmed(line.substr(0, equals));
  const auto is_bare = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
  if (key.find_first_of("\"'") == std::string::npos && !std::ranges::all_of(key, is_bare)) {
    return "Put this key in quotes: \"" + key + "\" = ...";
  }
  return line.find_first_of("\"'", equals) == std::string::npos
             ? "Put names and formulas in quotes."
             : "";
}

}  // namespace

const TomlValue* TomlValue::find(const std::string& name) const {
  const auto found = std::ranges::find(items, name, &TomlValue::key);
  return found == items.end() ? nullptr : &*found;
}

TomlValue parse_toml(const TextFile& file) {
  try {
    TomlValue root;
    fill(root, toml::parse(file.text()), file, 0);
    return root;
  } catch (const toml::parse_error& error) {
    const Position at = start(error.source());
    const std::string mend = syntax_mend(trimmed(file.line(at.line)), error.description());
    file.fail(at, trimmed("this is not TOML. " + std::string(error.description()) + ". " + mend));
  }
}

}  // namespace sgdcheck::cli
