#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <vector>

#include <sgdcheck/cli/reports/report.hpp>

namespace sgdcheck::cli {

using Json = nlohmann::ordered_json;

/// The text of a JSON report: the format's version, then the fields of `body`.
std::string json_document(const Json& body);
Json result_json(const Result& result);

/// The same for the same settings, apart from each claim's `seconds`.
std::string report_json(const Report& report);
std::string claims_json(const std::vector<const Claim*>& claims);

}  // namespace sgdcheck::cli
