#pragma once

#include <filesystem>
#include <string>

namespace sgdcheck {

/// A path of the checkout, such as `docs/errors.md`.
std::filesystem::path source_path(const std::string& relative);
std::string source_text(const std::string& relative);

}  // namespace sgdcheck
