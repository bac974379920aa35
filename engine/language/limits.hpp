#pragma once

#include <cstddef>

// The limits that docs/formulas.md states.
namespace sgdcheck::language::limits {

constexpr std::size_t formula_bytes = 100'000;
constexpr std::size_t name_length = 100;
constexpr std::size_t nesting = 200;
constexpr std::size_t definitions = 1000;
constexpr std::size_t calls = 1024;
constexpr std::size_t steps = 1'000'000;
/// Terms are destroyed, printed and encoded recursively, on stacks of 4 MB.
constexpr std::size_t term_depth = 3200;
constexpr std::size_t stack_bytes = 3'000'000;
constexpr long digits = 100'000;

}  // namespace sgdcheck::language::limits
