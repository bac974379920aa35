#pragma once

#include <string>

#include <sgdcheck/cli/inputs/toml_file.hpp>
#include <sgdcheck/cli/program/command.hpp>
#include <sgdcheck/optimizers/minima/model.hpp>

namespace sgdcheck::cli {

/// One option for each key of a problem file's [run].
Options run_options();

/// The file's [run], with the options in place of its keys. Throws on a value out of range.
minima::RunRequest read_run_request(const TomlFile& file, const Arguments& arguments);

/// A whole number from 1 to `most`, also as 1e5. Throws std::invalid_argument with the rule.
std::size_t parse_count(const std::string& text, std::size_t most);

/// As a problem file names it.
std::string method_name(minima::Method method);

}  // namespace sgdcheck::cli
