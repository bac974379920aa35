#pragma once

#include <map>
#include <string>
#include <vector>

#include <sgdcheck/cli/inputs/toml_file.hpp>
#include <sgdcheck/cli/inputs/used_names.hpp>
#include <sgdcheck/optimizers/minima/model.hpp>

namespace sgdcheck::cli {

/// The keys of a problem file that introduce names, by those names.
using Declarations = std::map<std::string, TomlValue>;

/// The CSV file that a problem file names, if it has [data].
std::string data_path(const TomlFile& file);

/// Fills in the model's data and batch from a problem file's [data]. `columns` are the names in the
/// loss that are neither variables nor noise.
void read_data_table(const TomlFile& file, const TomlValue& table, const Declarations& declared,
                     const Declarations& renamed, const std::vector<UsedName>& columns,
                     minima::Model& model);

}  // namespace sgdcheck::cli
