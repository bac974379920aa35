#include <sgdcheck/cli/reports/findings.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <sgdcheck/cli/inputs/run_request.hpp>
#include <sgdcheck/cli/terminal/layout.hpp>
#include <sgdcheck/cli/terminal/text.hpp>

namespace sgdcheck::cli {
namespace {

using minima::Minimum;
using Strings = std::vector<std::string>;

// Past these, a point has no columns in the overview, and a matrix shows only its diagonal.
constexpr std::size_t most_point_columns = 4;
constexpr std::size_t most_matrix_rows = 2;
constexpr std::size_t most_detailed = 10;

std::string precise(double x) { return fmt::format("{:.7g}", x + 0.0); }
std::string rough(double x) { return fmt::format("{:.4g}", x + 0.0); }
std::string percent(double share) { return fmt::format("{:.3g}%", 100 * share); }

std::string remarks(const Minimum& minimum) {
  Strings words;
  if (minimum.ties_for_best) {
    words.emplace_back("ties for best");
  }
  if (!minimum.is_smooth) {
    words.emplace_back("not smooth");
  }
  if (minimum.flat_directions > 0) {
    words.push_back(fmt::format("not isolated (dimension {})", minimum.flat_directions));
  }
  if (minimum.is_outside_box) {
    words.emplace_back("outside the box");
  }
  return fmt::format("{}", fmt::join(words, ", "));
}

std::string overview(const std::vector<Minimum>& minima, const Strings& names, const Style& style) {
  const std::size_t shown = names.size() <= most_point_columns ? names.size() : 0;
  std::vector<Column> columns{{"#", true}, {"risk", true}, {"share", true}};
  for (std::size_t j = 0; j < shown; ++j) {
    columns.push_back({names[j], true});
  }
  columns.emplace_back();
  std::vector<Row> rows;
  for (const Minimum& minimum : minima) {
    Row row{{{std::to_string(rows.size() + 1)}, {precise(minimum.risk)}, {percent(minimum.share)}}};
    Strings pieces;
    for (std::size_t j = 0; j < names.size(); ++j) {
      if (j < shown) {
        row.cells.push_back({precise(minimum.point[j])});
      } else if (rows.size() >= most_detailed) {
        pieces.push_back(names[j] + '=' + precise(minimum.point[j]));
      }
    }
    row.cells.push_back({remarks(minimum), Colour::yellow});
    row.notes = fill_lines(pieces, style.width - note_indent);
    rows.push_back(row);
  }
  return table(columns, rows, style);
}

// One row for each variable.
std::string by_variable(const Minimum& minimum, const Strings& names, const Style& style) {
  const std::size_t d = names.size();
  std::vector<Column> columns{{""}, {"value", true}};
  std::vector<Row> rows;
  for (std::size_t i = 0; i < d; ++i) {
    rows.push_back({{{"  " + names[i]}, {precise(minimum.point[i])}}});
  }
  if (!minimum.standard_errors.values.empty()) {
    columns.push_back({"std. error", true});
    for (std::size_t i = 0; i < d; ++i) {
      rows[i].cells.push_back({rough(minimum.standard_errors.values[i])});
    }
  }
  const auto add = [&](const std::string& heading, const std::vector<double>& matrix) {
    const std::size_t width = d <= most_matrix_rows ? d : 1;
    for (std::size_t j = 0; j < width && !matrix.empty(); ++j) {
      columns.push_back(
          {width > 1 ? fmt::format("{}[{}]", heading, names[j]) : (d == 1 ? "" : "diag ") + heading,
           true});
      for (std::size_t i = 0; i < d; ++i) {
        rows[i].cells.push_back({rough(matrix[i * d + (width == d ? j : i)])});
      }
    }
  };
  add("A", minimum.hessian);
  add("S", minimum.noise_covariance);
  add("predicted", minimum.chain_covariance);
  add("observed", minimum.observed_covariance);
  return table(columns, rows, style);
}

std::string details(std::size_t number, const Minimum& minimum, const Strings& names,
                    const Style& style) {
  Sheet sheet({fmt::format("Minimum {}", number), Colour::bold}, style);
  sheet.add("chains",
            {fmt::format("{} in its basin, {} arrived", percent(minimum.share), minimum.arrived)});
  sheet.add("curvature",
            {minimum.is_smooth ? fmt::format("mu = {}, L = {}", rough(minimum.mu), rough(minimum.L))
                               : "none: it is at a kink or an edge"});
  sheet.add("errors", {minimum.standard_errors.note});
  if (const auto& noise = minimum.vanishing_noise) {
    sheet.add("noise", {fmt::format("vanishes here, with sigma = {}. Constant steps must be below "
                                    "{}; the best is gamma* = {}.",
                                    rough(noise->sigma), rough(noise->gamma_max),
                                    rough(noise->gamma_star))});
  }
  return sheet.text() + by_variable(minimum, names, style);
}

std::string paragraph(const std::string& text, const Style& style) {
  return fmt::format("{}\n", fmt::join(wrap(printable(text), style.width), "\n"));
}

std::string heading(const MinimaReport& report, const Style& style) {
  const minima::Findings& findings = report.findings;
  const minima::Model& model = report.problem.model;
  const std::size_t count = findings.minima.size();
  const char* one = report.settings.as_published ? "cluster mean, unrefined" : "minimum";
  const char* many = report.settings.as_published ? "cluster means, unrefined" : "minima";
  Sheet sheet(
      {fmt::format("{}: {} {}", report.problem.path, count, count == 1 ? one : many), Colour::bold},
      style);
  if (const auto& lower = findings.lower_point) {
    Strings values;
    for (std::size_t j = 0; j < lower->point.size(); ++j) {
      values.push_back(model.variables[j].name + " = " + precise(lower->point[j]));
    }
    sheet.add("lowest",
              {fmt::format("The risk is {} at {}. That is lower than any minimum found, but it is "
                           "not shown to be one.",
                           precise(lower->risk), fmt::join(values, ", "))});
  }
  if (model.data) {
    sheet.add("data", {fmt::format("{} rows, {} for each step", model.data->size(), model.batch)});
  }
  sheet.add("run", {fmt::format("{} --seed {}", run_text(findings.run), report.settings.seed)});
  sheet.add("chains", {fmt::format("{} diverged, {} led to no minimum", findings.diverged,
                                   findings.unexplained)});
  if (count > 0 && !report.settings.as_published) {
    sheet.add(
        "coverage",
        {fmt::format("A basin that draws {} of the chains is missed with probability 1% at most.",
                     percent(findings.largest_missed_share))});
  }
  for (const std::string& note : findings.notes) {
    sheet.add("note", {note});
  }
  return sheet.text();
}

}  // namespace

Strings variable_names(const minima::Model& model) {
  Strings names;
  std::ranges::transform(model.variables, std::back_inserter(names), &minima::Variable::name);
  return names;
}

std::string run_text(const minima::Run& run) {
  return fmt::format(
      "--method {}{} --step-size {} --decay {} --chains {} --steps {}", method_name(run.method),
      run.method == minima::Method::sgd ? "" : fmt::format(" --momentum {}", run.momentum),
      run.step_size, run.decay, run.chains, run.steps);
}

std::string findings_text(const MinimaReport& report, const Style& style) {
  const std::vector<Minimum>& minima = report.findings.minima;
  std::string text = heading(report, style);
  if (minima.empty()) {
    return text;
  }
  const Strings names = variable_names(report.problem.model);
  text += '\n' + overview(minima, names, style);
  for (std::size_t i = 0; i < std::min(minima.size(), most_detailed); ++i) {
    text += '\n' + details(i + 1, minima[i], names, style);
  }
  return text + '\n' +
         paragraph(fmt::format(
                       "A is the Hessian of the risk, and S the covariance of one step's gradient. "
                       "'predicted' and 'observed' are "
                       "Cov(x_n)/eta_n of the chains that arrived: the algorithm's spread, not a "
                       "standard error. "
                       "They agree only once most chains have arrived. --json has every matrix in "
                       "full{}.",
                       minima.size() > most_detailed
                           ? fmt::format(", also for the minima after the first {}", most_detailed)
                           : ""),
                   style);
}

}  // namespace sgdcheck::cli
