#pragma once

#include <cstdint>
#include <string>

namespace sgdcheck {

/// The order in which Z3 gives values to the variables.
enum class VariableOrder : std::uint8_t { heuristic, declared, reversed, as_they_appear };

/// Answers one request with Z3. It is for a child process alone: Z3 has global state and locks,
/// and may crash or overrun its limits.
///
/// A request is a line "ORDER WORK VARIABLES" and then a script. The order is a VariableOrder.
///
/// An answer is a line "STATUS WORK", where the status is `unsat`, `sat`, `unknown` or `error`.
/// After the last two comes the reason. After `sat` comes a line for each variable: a fraction, or
/// an interval and the coefficients of a polynomial that has one root in it.
std::string z3_answer(const std::string& request);

/// Such as "Z3 4.8.12".
std::string z3_version();

}  // namespace sgdcheck
