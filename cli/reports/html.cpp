#include <sgdcheck/cli/reports/html.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include <sgdcheck/cli/reports/html_template.hpp>
#include <sgdcheck/cli/reports/plots.hpp>

namespace sgdcheck::cli {

std::string html_page(const std::string& kind, const Json& report, const Json& plots) {
  Json data{{"kind", kind}, {"report", report}, {"plots", plots}};
  if (report.contains("seed")) {
    // JavaScript would round a number above 2^53.
    data["report"]["seed"] = report["seed"].dump();
  }
  std::string text = data.dump(-1, ' ', false, Json::error_handler_t::replace);
  // Only a '<' can end a script element, or change how the rest of it is read.
  boost::replace_all(text, "<", "\\u003c");
  return boost::replace_first_copy(std::string(page_template()), "{{data}}", text);
}

std::string report_html(const Report& report) {
  Json json = Json::parse(report_json(report));
  for (std::size_t i = 0; i < report.results.size(); ++i) {
    json["claims"][i]["replay"] = report.replay_command(*report.results[i].claim);
  }
  if (report.origin == Origin::built_in) {
    return html_page("audit", json, audit_plots(report.results, report.settings));
  }
  return html_page(report.origin == Origin::claims_file ? "check" : "optimizer", json,
                   Json::array());
}

}  // namespace sgdcheck::cli
