#include <sgdcheck/cli/inputs/toml_file.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <sgdcheck/engine/language/nearest.hpp>

namespace sgdcheck::cli {
namespace {

using Kind = TomlValue::Kind;

// A tag packs a position.
constexpr std::size_t columns = TextFile::most_line_bytes + 2;

language::Source tagged(const std::string& text, Position at) {
  return {text, at.line * columns + at.column};
}

std::string_view skip_line_continuations(std::string_view raw) {
  while (raw.starts_with('\\') && raw.find_first_of(" \t\r\n") == 1) {
    raw.remove_prefix(raw.find_first_not_of(" \t\r\n", 1));
  }
  return raw;
}

std::size_t written_length(std::string_view raw, bool has_escapes) {
  if (has_escapes && raw.starts_with('\\')) {
    if (raw.starts_with("\\U")) {
      return 10;
    }
    return raw.starts_with("\\u") ? 6 : 2;
  }
  return raw.starts_with('\r') ? 2 : 1;
}

// Moves from the start of a value or a key past `count` characters of its contents.
std::string_view skip_contents(std::string_view raw, std::size_t count) {
  const bool has_escapes = raw.starts_with('"');
  if (raw.starts_with(R"(""")") || raw.starts_with("'''")) {
    raw.remove_prefix(3);
    if (raw.find_first_of("\r\n") == 0) {
      raw.remove_prefix(written_length(raw, false));
    }
  } else if (has_escapes || raw.starts_with('\'')) {
    raw.remove_prefix(1);
  }
  for (;; --count) {
    raw = has_escapes ? skip_line_continuations(raw) : raw;
    if (count == 0) {
      return raw;
    }
    raw = skip_characters(raw, written_length(raw, has_escapes));
  }
}

}  // namespace

void TomlFile::allow_keys(const TomlValue& table, const std::vector<std::string>& keys) const {
  for (const TomlValue& entry : table.items) {
    if (std::ranges::find(keys, entry.key) == keys.end()) {
      const std::string hint = suggestion(entry.key, keys);
      fail(entry.key_at, fmt::format("unknown key '{}'. {}{}The keys here are {}.", entry.key, hint,
                                     hint.empty() ? "" : " ", fmt::join(keys, ", ")));
    }
  }
}

const TomlValue& TomlFile::required(const TomlValue& table, const std::string& key) const {
  const TomlValue* value = table.find(key);
  if (value == nullptr) {
    fail(table.at, fmt::format("the key '{0}' is missing. Add {0} = \"...\".", key));
  }
  return *value;
}

std::vector<TomlValue> TomlFile::entries(const TomlValue& table, const std::string& key) const {
  const TomlValue* value = table.find(key);
  if (value == nullptr) {
    return {};
  }
  if (value->kind != Kind::table) {
    fail(value->key_at, fmt::format("'{0}' must be a table. Start it with [{0}].", key));
  }
  return value->items;
}

std::vector<TomlValue> TomlFile::items(const TomlValue& table, const std::string& key) {
  const TomlValue* value = table.find(key);
  if (value == nullptr) {
    return {};
  }
  return value->kind == Kind::list ? value->items : std::vector<TomlValue>(1, *value);
}

const std::string& TomlFile::string(const TomlValue& value) const {
  if (value.kind != Kind::string) {
    fail(value.at, fmt::format("'{}' needs one string in quotes here.", value.key));
  }
  return value.text;
}

language::Source TomlFile::formula(const TomlValue& value) const {
  return tagged(value.kind == Kind::number ? value.text : string(value), value.at);
}

language::Source TomlFile::key_formula(const TomlValue& value) {
  return tagged(value.key, value.key_at);
}

std::vector<language::Definition> TomlFile::definitions() const {
  std::vector<language::Definition> result;
  for (const TomlValue& entry : entries(root_, "define")) {
    result.push_back({key_formula(entry), formula(entry)});
  }
  return result;
}

void TomlFile::fail(const language::FormulaError& error) const {
  const Position at{error.source.tag / columns, error.source.tag % columns};
  fail(file_.start_of(skip_contents(file_.from(at), error.column - 1)), error.what());
}

}  // namespace sgdcheck::cli
