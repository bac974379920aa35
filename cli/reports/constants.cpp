#include <sgdcheck/cli/reports/constants.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <vector>

#include <sgdcheck/cli/reports/html.hpp>
#include <sgdcheck/cli/reports/json.hpp>
#include <sgdcheck/cli/reports/plots.hpp>
#include <sgdcheck/cli/terminal/layout.hpp>

namespace sgdcheck::cli {
namespace {

struct Entry {
  std::string name;
  std::string symbol;  ///< For a page.
  std::string meaning;
  Real value;
};

std::vector<Entry> entries(const Tuning& values) {
  std::vector<Entry> list{
      {"mu", "μ", "PL constant", values.mu},
      {"L", "L", "smoothness constant", values.L},
      {"sigma", "σ", "noise constant", values.sigma},
      {"gamma_max", "step limit", "step limit: m < 1 below it", values.gamma_max},
      {"gamma_star", "γ*", "best step", values.gamma_star},
      {"m_star", "m*", "asymptotic rate at the best step", values.m_star},
      {"phi_gamma_max", "step limit of φ", "phi < 1 below this step", values.phi_gamma_max},
      {"phi_gamma_star", "best step of φ", "best step for phi", values.phi_gamma_star},
      {"phi_star", "φ*", "best rate from the PL inequality alone", values.phi_star},
      {"speedup", "speed-up", "(1 - m_star)/(1 - phi_star)", values.speedup},
      {"beta_max", "momentum limit", "momentum limit of the central limit theorem",
       values.beta_max}};
  if (const auto& at = values.at_gamma) {
    list.insert(list.end(), {{"gamma", "γ", "your step", at->gamma},
                             {"m", "m(γ)", "asymptotic rate at your step", at->m},
                             {"phi", "φ(γ)", "rate from the PL inequality at your step", at->phi}});
  }
  return list;
}

bool fits_a_double(const Real& x) { return x.is(0) || std::isnormal(x.to_double()); }

std::string decimal(const Real& x, int digits) {
  return fits_a_double(x) ? fmt::format("{:.{}g}", x.to_double(), digits) : rounded_text(x, 25);
}

Json number_json(const Real& x) { return fits_a_double(x) ? Json(x.to_double()) : Json(); }

std::string pace(const std::string& step, const std::optional<Real>& steps) {
  if (!steps) {
    return "At " + step + ", m >= 1: the step is not below gamma_max, so no rate is guaranteed.\n";
  }
  if (steps->is(0)) {
    return "At " + step + ", m = 0: the error falls faster than any geometric rate.\n";
  }
  return fmt::format("At {}, each digit of the loss takes {} steps.\n", step, decimal(*steps, 4));
}

}  // namespace

std::string constants_text(const Tuning& values, const Style& style) {
  std::vector<Row> rows;
  for (const auto& [name, symbol, meaning, value] : entries(values)) {
    rows.push_back({{{name}, {meaning}, {decimal(value, 12)}, {to_string(value)}}});
  }
  std::string text = table({{"constant"}, {"meaning"}, {"decimal"}, {"exact"}}, rows, style);
  text += values.is_noise_dominated
              ? "\nRegime: noise. As sigma >= 2(L - mu), gamma_star = 1/(mu + sigma/2).\n"
              : "\nRegime: curvature. As sigma < 2(L - mu), gamma_star = 2/(L + mu + sigma/2).\n";
  text += pace("gamma_star", values.steps_per_digit);
  return values.at_gamma ? text + pace("your step", values.at_gamma->steps_per_digit) : text;
}

std::string constants_json(const Tuning& values) {
  Json json;
  for (const Entry& entry : entries(values)) {
    json[entry.name] = {{"exact", to_string(entry.value)}, {"value", number_json(entry.value)}};
  }
  json["regime"] = values.is_noise_dominated ? "noise" : "curvature";
  json["steps_per_digit"] = number_json(values.steps_per_digit);
  if (const auto& at = values.at_gamma) {
    json["contracts"] = at->steps_per_digit.has_value();
    json["steps_per_digit_at_gamma"] =
        at->steps_per_digit ? number_json(*at->steps_per_digit) : Json();
  }
  return json_document(json);
}

std::string constants_html(const Tuning& values, const Plots& plots) {
  Json json = Json::parse(constants_json(values));
  for (const Entry& entry : entries(values)) {
    json["rows"].push_back({entry.name, entry.symbol, entry.meaning});
  }
  return html_page("constants", json, plots_json(plots));
}

}  // namespace sgdcheck::cli
