#include <fmt/core.h>

#include <algorithm>

#include <sgdcheck/cli/program/outputs.hpp>
#include <sgdcheck/cli/program/selection.hpp>
#include <sgdcheck/cli/terminal/layout.hpp>
#include <sgdcheck/engine/evidence/verify.hpp>

namespace sgdcheck::cli {
namespace {

std::string method(const Claim& claim) {
  const std::string cases = fmt::format("{} case{}", claim.cases, claim.cases == 1 ? "" : "s");
  switch (claim.evidence) {
    case Evidence::solver:
      return "Z3 decides it for all values; it is also tried on " + cases + " in exact rationals.";
    case Evidence::exact:
      return cases + " in exact rationals.";
    case Evidence::numeric:
      return cases + " in floating point; a violation counts only if high precision confirms it.";
    case Evidence::statistical:
      return fmt::format(
          "{}, with {} samples at first and more while a confidence interval "
          "does not decide.",
          cases, claim.samples);
  }
  return "";
}

std::string resolution(const Claim& claim) {
  if (claim.resolution == 0) {
    return "";
  }
  const std::string deep =
      claim.deep_resolution == 0 ? "" : fmt::format(" ({:g} with --deep)", claim.deep_resolution);
  return fmt::format("{:g}{}, relative", claim.resolution, deep);
}

std::vector<std::string> resting_on(const std::string& id) {
  std::vector<std::string> ids;
  for (const Claim& claim : registry()) {
    if (std::ranges::count(claim.rests_on, id) > 0) {
      ids.push_back(claim.id);
    }
  }
  return ids;
}

Status explain(const Arguments& arguments) {
  const Claim& claim = find_claim(*arguments.value("ID"));
  const Outline drawn = outline(claim);
  Sheet sheet({claim.id, Colour::bold}, Style::of(stdout));
  sheet.add("statement", {claim.statement});
  sheet.add("source", {to_string(claim.source)});
  sheet.add("expected", {to_string(claim.expected)});
  sheet.add("hypotheses", drawn.hypotheses);
  sheet.add("parts", drawn.parts);
  sheet.add("method", {to_string(claim.evidence) + ": " + method(claim)});
  sheet.add("resolution", {resolution(claim)});
  sheet.add("must see", drawn.required_cases);
  sheet.add("uses", drawn.pieces);
  sheet.add("rests on", claim.rests_on);
  sheet.add("needed by", resting_on(claim.id));
  Outputs(arguments).print(sheet.text());
  return Status::as_expected;
}

const RegisteredCommand command{{
    .name = "explain",
    .summary = "Show a claim's statement, source, hypotheses and method",
    .options = {{.name = "ID", .help = "The claim's whole id", .required = true}},
    .examples = {{"pl/step-bound", "what one claim says, and how it is checked"}},
    .run = explain,
}};

}  // namespace
}  // namespace sgdcheck::cli
