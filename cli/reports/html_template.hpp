#pragma once

#include <string_view>

namespace sgdcheck::cli {

/// The files of cli/html and Chart.js as one page, with `{{data}}` where the results go. The build
/// writes this function: see cmake/embed_page.cmake.
std::string_view page_template();

}  // namespace sgdcheck::cli
