#pragma once

#include <cstdint>
#include <string>

#include <sgdcheck/cli/terminal/style.hpp>
#include <sgdcheck/fixtures/table_1.hpp>

namespace sgdcheck::cli {

std::string experiment_text(const Table1& result, const Style& style);
std::string experiment_json(const Table1& result, std::uint64_t seed);

std::string experiment_text(const Figure1& result, const Style& style);
std::string experiment_json(const Figure1& result, std::uint64_t seed);

}  // namespace sgdcheck::cli
