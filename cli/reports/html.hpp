#pragma once

#include <string>

#include <sgdcheck/cli/reports/json.hpp>

namespace sgdcheck::cli {

/// A page that needs no other file. `kind` is the command, `report` its JSON, and `plots` an array
/// of what to draw. The script that cli/html has for that kind lays them out in the browser.
std::string html_page(const std::string& kind, const Json& report, const Json& plots);

/// The page of a command that judges claims.
std::string report_html(const Report& report);

}  // namespace sgdcheck::cli
