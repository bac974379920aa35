#include <sgdcheck/cli/reports/json.hpp>

#include <nlohmann/json.hpp>

#include <cmath>

namespace sgdcheck::cli {
namespace {

constexpr int format_version = 1;

Json claim_json(const Claim& claim) {
  return {{"id", claim.id},
          {"source", to_string(claim.source)},
          {"statement", claim.statement},
          {"expected", to_string(claim.expected)},
          {"evidence", to_string(claim.evidence)},
          {"rests_on", claim.rests_on}};
}

Json case_json(const std::vector<Binding>& values) {
  Json json = Json::object();
  for (const Binding& binding : values) {
    json[binding.name] = binding.value;
  }
  return json;
}

Json witness_json(const Witness& witness) {
  Json json{{"part", witness.part}, {"found_by", witness.found_by}, {"sides", Json::array()}};
  for (const Sides& sides : witness.sides) {
    json["sides"].push_back({{"left", sides.left},
                             {"relation", sides.relation},
                             {"right", sides.right},
                             {"difference", sides.difference},
                             {"holds", sides.holds}});
  }
  return json;
}

const char* key_of(const Tightness& tightness) {
  return tightness.is_ratio ? "tightness" : "margin";
}

Json measurement_json(const Measurement& measured) {
  Json json{{"part", measured.part}, {"value", measured.value}, {"target", measured.target}};
  if (measured.interval) {
    json["interval"] = {{"low", measured.interval->low},
                        {"high", measured.interval->high},
                        {"exact", measured.interval_is_exact}};
  }
  return json;
}

}  // namespace

std::string json_document(const Json& body) {
  Json document{{"format", format_version}};
  document.update(body);
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json result_json(const Result& result) {
  Json json = claim_json(*result.claim);
  json["evidence"] = to_string(result.evidence.value_or(result.claim->evidence));
  json["verdict"] = to_string(result.verdict);
  json["as_expected"] = result.as_expected();
  json["cases"] = result.cases;
  json["seconds"] = std::round(result.seconds * 1e4) / 1e4;
  if (!result.note.empty()) {
    json["note"] = result.note;
  }
  if (result.digits) {
    json["digits"] = *result.digits;
  }
  if (!result.solver.empty()) {
    json["solver"] = result.solver;
  }
  if (result.witness) {
    json[result.verdict == Verdict::refuted ? "counterexample" : "point"] =
        case_json(result.witness->values);
    json["failure"] = witness_json(*result.witness);
  }
  if (!result.tightness.empty()) {
    json[key_of(result.tightness.front())] = result.tightness.front().value;
  }
  for (const Tightness& part : result.tightness) {
    json["inequalities"].push_back(
        {{"part", part.part}, {key_of(part), part.value}, {"at", case_json(part.at)}});
  }
  if (result.resolution) {
    json["resolution"] = *result.resolution;
  }
  for (const Measurement& measured : result.measurements) {
    json["measurements"].push_back(measurement_json(measured));
  }
  for (const Figure& figure : result.figures) {
    json["figures"][figure.name] = figure.value;
  }
  return json;
}

std::string report_json(const Report& report) {
  Json json{{"seed", report.settings.seed},
            {"false_alarm", report.settings.false_alarm},
            {"deep", report.settings.deep},
            {"claims", Json::array()}};
  if (!report.convention.empty()) {
    json["convention"] = report.convention;
  }
  for (const Result& result : report.results) {
    json["claims"].push_back(result_json(result));
  }
  return json_document(json);
}

std::string claims_json(const std::vector<const Claim*>& claims) {
  Json json{{"claims", Json::array()}};
  for (const Claim* claim : claims) {
    json["claims"].push_back(claim_json(*claim));
  }
  return json_document(json);
}

}  // namespace sgdcheck::cli
