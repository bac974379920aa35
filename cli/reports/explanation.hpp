#pragma once

#include <string>
#include <vector>

#include <sgdcheck/cli/reports/report.hpp>
#include <sgdcheck/cli/terminal/style.hpp>

namespace sgdcheck::cli {

/// Such as `refuted (expected: holds)`.
std::string verdict_against_expectation(const Result& result);

/// `mu = 1/2, L = 1`, in lines that break between the values.
std::vector<std::string> case_lines(const std::vector<Binding>& values, std::size_t width);
/// A fraction of more than `longest` characters as `~` and ten digits; other text as it is.
std::string shortened(const std::string& number, std::size_t longest = 60);

/// `3/2 < 1 is false`.
std::string to_string(const Sides& sides);

/// All that is known of one result, with the command that replays it.
std::string explain(const Result& result, const Report& report, const Style& style = {});
/// That for each unexpected result, each followed by an empty line.
std::string explain_unexpected(const Report& report, const Style& style = {});

}  // namespace sgdcheck::cli
