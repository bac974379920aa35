#include <sgdcheck/cli/reports/junit.hpp>

#include <fmt/core.h>
#include <pugixml.hpp>

#include <sstream>

#include <sgdcheck/cli/reports/explanation.hpp>
#include <sgdcheck/cli/terminal/text.hpp>

namespace sgdcheck::cli {
namespace {

// pugixml escapes markup, but lets through the control characters that XML 1.0 forbids.
void set(pugi::xml_node node, const char* attribute, const std::string& value) {
  node.append_attribute(attribute) = printable(value).c_str();
}

pugi::xml_node add_totals(pugi::xml_node parent, const char* element, const Report& report) {
  const pugi::xml_node node = parent.append_child(element);
  set(node, "name", "sgdcheck");
  set(node, "tests", std::to_string(report.results.size()));
  set(node, "failures", std::to_string(report.unexpected()));
  set(node, "errors", "0");
  set(node, "time", fmt::format("{:.3f}", report.seconds));
  return node;
}

void add_case(pugi::xml_node suite, const Result& result, const Report& report) {
  const std::string& id = result.claim->id;
  pugi::xml_node test = suite.append_child("testcase");
  set(test, "name", id);
  set(test, "classname", id.substr(0, id.find('/')));
  set(test, "time", fmt::format("{:.3f}", result.seconds));
  const pugi::xml_node detail = test.append_child(result.as_expected() ? "system-out" : "failure");
  if (!result.as_expected()) {
    set(detail, "type", to_string(result.verdict));
    set(detail, "message",
        verdict_against_expectation(result) + (result.note.empty() ? "" : ": " + result.note));
  }
  detail.text() = explain(result, report).c_str();
}

}  // namespace

std::string report_junit(const Report& report) {
  pugi::xml_document document;
  const pugi::xml_node suites = add_totals(document.root(), "testsuites", report);
  pugi::xml_node suite = add_totals(suites, "testsuite", report);
  if (!report.convention.empty()) {
    const pugi::xml_node property = suite.append_child("properties").append_child("property");
    set(property, "name", "convention");
    set(property, "value", report.convention);
  }
  for (const Result& result : report.results) {
    add_case(suite, result, report);
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace sgdcheck::cli
