#pragma once

#include <string>
#include <vector>

#include <sgdcheck/engine/language/scope.hpp>

namespace sgdcheck::cli {

/// A name, and where it first appears.
struct UsedName {
  std::string name;
  language::Source source;
  std::size_t offset;
};

/// The names that the formula needs values for, itself or through the definitions, once each.
std::vector<UsedName> used_names(const language::Source& formula,
                                 const std::vector<language::Definition>& definitions);

}  // namespace sgdcheck::cli
