#include <sgdcheck/cli/reports/verdicts.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <sgdcheck/cli/reports/explanation.hpp>
#include <sgdcheck/cli/terminal/layout.hpp>
#include <sgdcheck/cli/terminal/text.hpp>

namespace sgdcheck::cli {
namespace {

Cell verdict_cell(const Result& result) {
  if (!result.as_expected()) {
    return {to_string(result.verdict), Colour::red};
  }
  return {to_string(result.verdict),
          result.verdict == Verdict::refuted ? Colour::yellow : Colour::green};
}

std::string describe(const Tightness& tightness) {
  return fmt::format("{} {:.4g}", tightness.is_ratio ? "tightness" : "margin", tightness.value);
}

std::string remark(const Result& result) {
  if (!result.as_expected()) {
    return "UNEXPECTED";
  }
  if (result.verdict == Verdict::refuted) {
    return "as expected";
  }
  std::vector<std::string> remarks;
  if (result.resolution) {
    remarks.push_back(*result.resolution < 1e-4
                          ? fmt::format("within {:g}", *result.resolution)
                          : fmt::format("within {:g}%", 100 * *result.resolution));
  }
  if (const auto samples = std::ranges::find(result.figures, "samples", &Figure::name);
      samples != result.figures.end()) {
    remarks.push_back(fmt::format("{:.0f} samples", samples->value));
  }
  if (result.digits) {
    remarks.push_back(fmt::format("to {} digits", *result.digits));
  }
  if (remarks.empty() && !result.tightness.empty()) {
    return describe(result.tightness.front());
  }
  return fmt::format("{}", fmt::join(remarks, ", "));
}

// Climbing can end at fractions of hundreds of digits, which the JSON keeps.
std::vector<Binding> rounded_if_long(std::vector<Binding> values) {
  constexpr std::size_t longest = 16;
  for (Binding& binding : values) {
    binding.value = shortened(binding.value, longest);
  }
  return values;
}

std::vector<std::string> tightness_lines(const Tightness& tightness, std::size_t width) {
  std::vector<std::string> pieces = case_lines(rounded_if_long(tightness.at), 0);
  pieces.insert(pieces.begin(), (tightness.part.empty() ? "" : tightness.part + ": ") +
                                    describe(tightness) + (pieces.empty() ? "" : " at"));
  return fill_lines(pieces, width);
}

// The values and, where they are short, the sides.
std::vector<std::string> short_counterexample(const Witness& witness, std::size_t width) {
  constexpr std::size_t most_lines = 3;
  std::vector<std::string> lines = case_lines(witness.values, width);
  if (lines.size() > most_lines) {
    lines.resize(most_lines - 1);
    lines.emplace_back("... (--json has the whole case)");
  }
  std::string sides = witness.part.empty() ? "" : witness.part + ": ";
  for (const Sides& relation : witness.sides) {
    sides += to_string(relation) + (&relation == &witness.sides.back() ? "" : "; ");
  }
  if (!witness.sides.empty() && display_width(sides) <= width) {
    lines.push_back(sides);
  }
  return lines;
}

// The whole counterexample or where the bound is tightest, and how the verdict came about.
std::vector<std::string> details(const Result& result, std::size_t width) {
  std::vector<std::string> lines;
  const auto add = [&](const std::vector<std::string>& more) {
    lines.insert(lines.end(), more.begin(), more.end());
  };
  if (result.witness) {
    add(case_lines(result.witness->values, width));
    for (const Sides& sides : result.witness->sides) {
      add(wrap(to_string(sides), width));
    }
  } else {
    for (const Tightness& tightness : result.tightness) {
      add(tightness_lines(tightness, width));
    }
  }
  for (const Figure& figure : result.figures) {
    lines.push_back(fmt::format("{}: {:g}", figure.name, figure.value));
  }
  add(wrap(result.note, width));
  return lines;
}

Row row_of(const Result& result, Origin origin, const Style& style) {
  const Colour colour = result.as_expected() ? Colour::plain : Colour::red;
  Row row{{{result.claim->id, colour},
           verdict_cell(result),
           {to_string(result.evidence.value_or(result.claim->evidence))},
           {std::to_string(result.cases)},
           {remark(result), colour}}};
  if (result.as_expected() && origin == Origin::claims_file) {
    row.notes = details(result, style.width - note_indent);
  } else if (result.as_expected() && result.witness) {
    row.notes = short_counterexample(*result.witness, style.width - note_indent);
  }
  return row;
}

std::string summary(const Report& report, const Style& style) {
  std::string counts;
  for (const Verdict verdict :
       {Verdict::proved, Verdict::supported, Verdict::refuted, Verdict::inconclusive}) {
    if (const auto count = std::ranges::count(report.results, verdict, &Result::verdict)) {
      counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", count, to_string(verdict));
    }
  }
  const std::string outcome =
      report.unexpected() == 0
          ? style.paint("all as expected", Colour::green)
          : style.paint(fmt::format("{} UNEXPECTED", report.unexpected()), Colour::red);
  const auto solved = std::ranges::find_if(
      report.results, [](const Result& result) { return !result.solver.empty(); });
  return fmt::format("{} claim{}, {}: {}. {}Seed {}{}, {:.1f} s.\n", report.results.size(),
                     report.results.size() == 1 ? "" : "s", outcome, counts,
                     solved == report.results.end() ? "" : solved->solver + ". ",
                     report.settings.seed, report.settings.deep ? ", deep" : "", report.seconds);
}

}  // namespace

std::string verdicts_text(const Report& report, const Style& style) {
  std::vector<Row> rows;
  rows.reserve(report.results.size());
  for (const Result& result : report.results) {
    rows.push_back(row_of(result, report.origin, style));
  }
  return table({{"claim"}, {"verdict"}, {"evidence"}, {"cases", true}, {"detail"}}, rows, style) +
         '\n' + explain_unexpected(report, style) +
         (report.convention.empty() ? "" : "Convention: " + report.convention + '\n') +
         summary(report, style);
}

}  // namespace sgdcheck::cli
