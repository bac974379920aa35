#include <sgdcheck/cli/inputs/data_table.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include <sgdcheck/cli/inputs/csv_file.hpp>
#include <sgdcheck/cli/inputs/run_request.hpp>
#include <sgdcheck/cli/terminal/text.hpp>
#include <sgdcheck/optimizers/minima/chains.hpp>

namespace sgdcheck::cli {
namespace {

constexpr std::size_t most_columns = 200;

char read_decimal_mark(const TomlFile& file, const TomlValue* value) {
  if (value == nullptr) {
    return 0;
  }
  if (value->text != "." && value->text != ",") {
    file.fail(value->at, R"('decimal' is "." or ",".)");
  }
  return value->text[0];
}

std::size_t read_batch(const TomlFile& file, const TomlValue& value) {
  try {
    return parse_count(value.text, minima::largest_batch);
  } catch (const std::invalid_argument& error) {
    file.fail(value.at, fmt::format("'batch' {}.", error.what()));
  }
}

CsvFile open_csv(const TomlFile& file, const TomlValue& name,
                 const std::vector<std::string>& wanted) {
  const std::string path = data_path(file);
  try {
    return {path, wanted};
  } catch (const InputError& error) {
    file.fail(name.at, error.what());
  }
}

std::string describe(const CsvHeader& header) {
  const std::string cells = fmt::format("'{}'", fmt::join(header.cells, "', '"));
  const std::size_t beyond = skip_characters(cells, 300).size();
  return fmt::format(
      "The likeliest header is row {}: {}{}{}", header.row, cells.substr(0, cells.size() - beyond),
      beyond > 0 ? "..." : "",
      printable(cells) == cells ? "" : ". It is not UTF-8: save the file as \"CSV UTF-8\"");
}

}  // namespace

std::string data_path(const TomlFile& file) {
  const TomlValue* table = file.root().find("data");
  return table == nullptr ? std::filesystem::path()
                          : std::filesystem::path(file.path()).parent_path() /
                                file.string(file.required(*table, "file"));
}

void read_data_table(const TomlFile& file, const TomlValue& table, const Declarations& declared,
                     const Declarations& renamed, const std::vector<UsedName>& columns,
                     minima::Model& model) {
  file.allow_keys(table, {"file", "batch", "columns", "decimal"});
  const TomlValue& name = file.required(table, "file");
  const char mark = read_decimal_mark(file, table.find("decimal"));
  if (const TomlValue* batch = table.find("batch")) {
    model.batch = read_batch(file, *batch);
  }
  if (columns.empty() || columns.size() > most_columns) {
    file.fail(table.at, fmt::format("the loss must use 1 to {} columns of the data, not {}. Name "
                                    "them in the loss, or drop [data].",
                                    most_columns, columns.size()));
  }
  std::vector<std::string> wanted;
  wanted.reserve(columns.size());
  for (const UsedName& column : columns) {
    wanted.push_back(renamed.contains(column.name) ? file.string(renamed.at(column.name))
                                                   : column.name);
  }
  CsvFile csv = open_csv(file, name, wanted);
  const CsvHeader& header = csv.header();
  for (std::size_t j = 0; j < columns.size(); ++j) {
    if (!header.matches[j].empty()) {
      continue;
    }
    if (renamed.contains(columns[j].name)) {
      file.fail(renamed.at(columns[j].name).at,
                fmt::format("{} has no column '{}'. {}.", name.text, wanted[j], describe(header)));
    }
    throw language::FormulaError(
        columns[j].source, columns[j].offset,
        fmt::format("'{}' is not a variable, noise or a column of {}. {}", wanted[j], name.text,
                    describe(header)),
        fmt::format("Correct the name, or add columns = {{ {} = \"its header\" }} to [data]",
                    wanted[j]));
  }
  for (const std::string& cell : header.cells) {
    const auto is_renamed = [&](const auto& entry) { return entry.second.text == cell; };
    if (declared.contains(cell) && !renamed.contains(cell) &&
        std::ranges::none_of(renamed, is_renamed)) {
      file.fail(declared.at(cell).key_at,
                fmt::format("'{0}' is also a column of {1}. Rename it here, or give the column "
                            "another name in [data]: columns = {{ {0}_data = \"{0}\" }}.",
                            cell, name.text));
    }
  }
  model.data = std::make_shared<const Samples>(csv.read(mark));
  model.row_numbers = csv.row_numbers();
}

}  // namespace sgdcheck::cli
