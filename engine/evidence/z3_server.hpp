#pragma once

#include <string>

namespace sgdcheck {

/// Answers one request with Z3. It is for a child process alone: Z3 has global state and locks,
/// and may crash or overrun its limits.
///
/// A request is a line "ORDER WORK VARIABLES" and then a script. Order 0 keeps the variables as
/// they appear, 1 is Z3's own choice, and each further one is a shuffle.
///
/// An answer is a line "STATUS WORK", where the status is `unsat`, `unknown` or `sat`. After
/// `unknown` comes the reason. After `sat` comes a line for each variable: a fraction, or an
/// interval and the coefficients of a polynomial that has one root in it.
std::string z3_answer(const std::string& request);

/// Such as "Z3 4.8.12".
std::string z3_version();

}  // namespace sgdcheck
