#pragma once

#include <string>

#include <sgdcheck/cli/reports/report.hpp>

namespace sgdcheck::cli {

/// One test case per claim. Any unexpected verdict is a failure, `inconclusive` included.
std::string report_junit(const Report& report);

}  // namespace sgdcheck::cli
