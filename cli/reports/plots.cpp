#include <sgdcheck/cli/reports/plots.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

#include <sgdcheck/cli/plots/end_points.hpp>
#include <sgdcheck/cli/plots/rates.hpp>
#include <sgdcheck/cli/reports/html.hpp>

namespace sgdcheck::cli {
namespace {

// In the order of Mark and of Ink.
constexpr std::array mark_names{"line",    "thin_line", "dashes", "points",
                                "markers", "crosses",   "band"};
constexpr std::array ink_names{"blue", "orange", "green", "black", "grey"};

Json axis_json(const Axis& axis) {
  Json json{{"label", axis.label}, {"log", axis.is_logarithmic}};
  if (axis.range) {
    json["min"] = axis.range->low;
    json["max"] = axis.range->high;
  }
  return json;
}

}  // namespace

Json plots_json(const Plots& plots) {
  Json list = Json::array();
  for (const Plot& plot : plots) {
    Json json{{"title", plot.title},
              {"caption", plot.caption},
              {"x", axis_json(plot.x)},
              {"y", axis_json(plot.y)}};
    for (const Series& series : plot.series) {
      json["series"].push_back({{"label", series.label},
                                {"mark", mark_names.at(static_cast<std::size_t>(series.mark))},
                                {"ink", ink_names.at(static_cast<std::size_t>(series.ink))},
                                {"points", series.points}});
    }
    list.push_back(std::move(json));
  }
  return list;
}

std::string plots_html(const std::string& kind, const std::string& report, const Plots& plots) {
  return html_page(kind, Json::parse(report), plots_json(plots));
}

Json audit_plots(const std::vector<Result>& results, const Settings& settings) {
  const auto has = [&](const char* prefix) {
    return std::ranges::any_of(
        results, [&](const Result& result) { return result.claim->id.starts_with(prefix); });
  };
  Plots plots = has("pl/") ? rate_plots(tuning(1, 4, 2), settings.seed) : Plots();
  if (has("clt/")) {
    std::ranges::move(w2_plots(settings.seed), std::back_inserter(plots));
  }
  return plots_json(plots);
}

}  // namespace sgdcheck::cli
