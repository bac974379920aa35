#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace sgdcheck::language {

/// A formula as its author wrote it, in UTF-8.
struct Source {
  std::string text;
  std::size_t tag = 0;  ///< The caller's, to find the formula again: its line in a file, say.
};

/// A fault in a formula. `what()` is the cause, then the mend.
struct FormulaError : std::runtime_error {
  /// `offset` is in bytes, from 0.
  FormulaError(Source where, std::size_t offset, std::string why, std::string how = "");

  Source source;       ///< Where the fault is, which may be a definition's head or body.
  std::size_t column;  ///< In characters from the start of the formula, from 1.
  std::string cause;
  std::string mend;  ///< Empty if none is known.
};

}  // namespace sgdcheck::language
