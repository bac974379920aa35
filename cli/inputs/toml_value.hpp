#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <sgdcheck/cli/inputs/text_file.hpp>

namespace sgdcheck::cli {

/// A value of a TOML file, with its place.
struct TomlValue {
  enum class Kind : std::uint8_t { string, number, list, table, other };

  Kind kind = Kind::other;
  std::string text;  ///< A string's contents, or a number's digits as they were written.
  Position at;
  std::string key;  ///< For an item of a list, that of the list.
  Position key_at;
  std::vector<TomlValue> items;  ///< Of a list or a table, in the file's order.

  /// A table's entry, or null.
  const TomlValue* find(const std::string& name) const;
};

/// The file's top table. Throws at a fault of syntax, with the mend for the usual ones.
TomlValue parse_toml(const TextFile& file);

}  // namespace sgdcheck::cli
