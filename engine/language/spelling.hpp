#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace sgdcheck::language {

/// The ASCII for a character that people paste from papers; empty if there is none.
std::string ascii_for(char32_t character);
/// What to write for a character that has no ASCII; empty if nothing is known.
std::string mend_for(char32_t character);

/// The digit or sign that a superscript shows, or 0.
char superscript(char32_t character);

/// A syntax error's cause and mend.
struct Diagnosis {
  std::string cause;
  std::string mend;
};

/// Why the ASCII `text` cannot go on at `at`, where an operand or else an operator was due.
Diagnosis diagnose(std::string_view text, std::size_t at, bool wants_operand);

}  // namespace sgdcheck::language
