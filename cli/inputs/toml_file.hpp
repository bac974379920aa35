#pragma once

#include <string>
#include <vector>

#include <sgdcheck/cli/inputs/toml_value.hpp>
#include <sgdcheck/engine/language/scope.hpp>

namespace sgdcheck::cli {

/// A user's TOML file with formulas in it. Whatever is wrong throws InputError.
class TomlFile {
 public:
  explicit TomlFile(const std::string& path) : file_(path), root_(parse_toml(file_)) {}

  const std::string& path() const { return file_.path(); }
  const TomlValue& root() const { return root_; }

  /// Refuses any other key, and suggests the nearest.
  void allow_keys(const TomlValue& table, const std::vector<std::string>& keys) const;
  const TomlValue& required(const TomlValue& table, const std::string& key) const;
  /// The entries of the table under `key`; none if it is absent.
  std::vector<TomlValue> entries(const TomlValue& table, const std::string& key) const;
  /// The items of the list under `key`. A single value is a list of one.
  static std::vector<TomlValue> items(const TomlValue& table, const std::string& key);
  const std::string& string(const TomlValue& value) const;

  /// A string or a number as a formula, tagged so that `fail` finds it again.
  language::Source formula(const TomlValue& value) const;
  /// Likewise its key.
  static language::Source key_formula(const TomlValue& value);
  /// Those of the table [define].
  std::vector<language::Definition> definitions() const;

  [[noreturn]] void fail(Position at, const std::string& message) const { file_.fail(at, message); }
  /// At the character of the file that the error points to.
  [[noreturn]] void fail(const language::FormulaError& error) const;

 private:
  TextFile file_;
  TomlValue root_;
};

}  // namespace sgdcheck::cli
