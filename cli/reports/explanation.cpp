#include <sgdcheck/cli/reports/explanation.hpp>

#include <fmt/core.h>

#include <sgdcheck/cli/terminal/layout.hpp>
#include <sgdcheck/cli/terminal/text.hpp>

#include <algorithm>
#include <cmath>

namespace sgdcheck::cli {
namespace {

void add_witness(Sheet& sheet, const Witness& witness) {
  sheet.add_lines("case", case_lines(witness.values, sheet.width()));
  sheet.add("found by", {witness.found_by});
  sheet.add("part", {witness.part});
  for (const Sides& sides : witness.sides) {
    sheet.add("sides", {to_string(sides)});
    if (!sides.difference.empty()) {
      sheet.add("", {"right - left = " + shortened(sides.difference)});
    }
  }
}

std::string describe(const Measurement& measured) {
  std::string text = measured.part.empty() ? "" : measured.part + ": ";
  text += fmt::format("{:.6g} against {:.6g}", measured.value, measured.target);
  if (measured.interval) {
    text += fmt::format(", {} interval [{:.6g}, {:.6g}]",
                        measured.interval_is_exact ? "exact" : "asymptotic", measured.interval->low,
                        measured.interval->high);
  }
  return text;
}

}  // namespace

std::string verdict_against_expectation(const Result& result) {
  return fmt::format("{} (expected: {})", to_string(result.verdict),
                     to_string(result.claim->expected));
}

std::vector<std::string> case_lines(const std::vector<Binding>& values, std::size_t width) {
  std::vector<std::string> pieces;
  pieces.reserve(values.size());
  for (const Binding& binding : values) {
    pieces.push_back(binding.name + " = " + binding.value +
                     (&binding == &values.back() ? "" : ","));
  }
  return fill_lines(pieces, width);
}

std::string shortened(const std::string& number, std::size_t longest) {
  if (number.size() <= longest || number.find_first_not_of("-/0123456789") != std::string::npos) {
    return number;
  }
  const auto leading = [](const std::string& digits) {
    constexpr std::size_t kept = 30;
    return Real::parse(digits.substr(0, kept)) *
           pow(10, Real(std::max(digits.size(), kept) - kept));
  };
  const std::size_t slash = number.find('/');
  const Real value = leading(number.substr(0, slash)) /
                     (slash == std::string::npos ? 1 : leading(number.substr(slash + 1)));
  return std::isnormal(value.to_double()) ? fmt::format("~{:.10g}", value.to_double())
                                          : "~" + rounded_text(value, 10);
}

std::string to_string(const Sides& sides) {
  return fmt::format("{} {} {} is {}", shortened(sides.left), sides.relation,
                     shortened(sides.right), sides.holds);
}

std::string explain(const Result& result, const Report& report, const Style& style) {
  const Claim& claim = *result.claim;
  Sheet sheet({claim.id + ": " + verdict_against_expectation(result),
               result.as_expected() ? Colour::bold : Colour::red},
              style);
  sheet.add("statement", {claim.statement});
  sheet.add("source", {to_string(claim.source)});
  sheet.add("cases", {std::to_string(result.cases)});
  if (result.witness) {
    add_witness(sheet, *result.witness);
  }
  if (result.resolution) {
    sheet.add("resolution", {fmt::format("{:g}", *result.resolution)});
  }
  for (const Measurement& measured : result.measurements) {
    sheet.add("measured", {describe(measured)});
  }
  for (const Figure& figure : result.figures) {
    sheet.add("figure", {fmt::format("{}: {:g}", figure.name, figure.value)});
  }
  sheet.add("note", {result.note});
  sheet.add_lines("replay", {report.replay_command(claim)});
  return sheet.text();
}

std::string explain_unexpected(const Report& report, const Style& style) {
  std::string text;
  for (const Result& result : report.results) {
    if (!result.as_expected()) {
      text += explain(result, report, style) + '\n';
    }
  }
  return text;
}

}  // namespace sgdcheck::cli
