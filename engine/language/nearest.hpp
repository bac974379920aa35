#pragma once

#include <string>
#include <vector>

namespace sgdcheck {

/// The name that `typed` is most likely a misspelling or a piece of; empty if there are no names.
std::string nearest(const std::string& typed, const std::vector<std::string>& names);

/// "Did you mean 'name'?", or empty if no name is close.
std::string suggestion(const std::string& typed, const std::vector<std::string>& names);

}  // namespace sgdcheck
