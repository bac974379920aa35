#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace sgdcheck::cli {

/// Empty unless all of the text is a number from `low` to `high`.
template <class Number>
std::optional<Number> parse_number(std::string_view text, Number low, Number high) {
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  Number number{};
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
  const bool is_whole = error == std::errc() && stop == text.end();
  return is_whole && low <= number && number <= high ? std::optional(number) : std::nullopt;
}

}  // namespace sgdcheck::cli
