#include <sgdcheck/cli/reports/experiments.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <sgdcheck/cli/reports/json.hpp>
#include <sgdcheck/cli/terminal/layout.hpp>

namespace sgdcheck::cli {
namespace {

std::string decimal(double x) { return fmt::format("{:.3f}", x); }

std::string point_text(const Vector& x) {
  return fmt::format("({:6.3f}, {:6.3f})", x[0].to_double(), x[1].to_double());
}

Json point_json(const Vector& x) { return {x[0].to_double(), x[1].to_double()}; }

const Vector& minimum(std::size_t index) { return himmelblau().minima[index]; }

}  // namespace

std::string experiment_text(const Table1& result, const Style& style) {
  std::vector<Row> rows;
  for (const Table1::Line& line : result.lines) {
    const auto& [beta, index, value, limit, band] = line.published;
    const bool inside = band.low <= line.ratio && line.ratio <= band.high;
    rows.push_back({{{fmt::format("{}", beta.to_double())},
                     {point_text(minimum(index))},
                     {std::to_string(line.chains)},
                     {decimal(line.ratio)},
                     {decimal(value.to_double())},
                     {decimal(limit.to_double())},
                     {fmt::format("{:.3f} to {:.3f}", band.low, band.high)},
                     {inside ? "inside" : "outside", inside ? Colour::plain : Colour::yellow}}});
  }
  std::size_t left_out = 0;
  for (const Table1::Run& run : result.runs) {
    left_out += run.left_out;
  }
  return fmt::format(
      "Bonnerjee, Han and Wu, Table 1: the largest entrywise ratio of the covariances of\n"
      "momentum SGD and SGD. Each method ran {} chains for {} steps.\n\n{}\n"
      "By chance alone, one value in 20 falls outside its band.\n"
      "Chains that reached no minimum: {}.\n",
      result.size.chains, result.size.steps,
      table({{"beta"},
             {"minimum"},
             {"chains", true},
             {"ours", true},
             {"published", true},
             {"1/(1-beta)", true},
             {"95% band"},
             {"ours is"}},
            rows, style),
      left_out);
}

std::string experiment_json(const Table1& result, std::uint64_t seed) {
  Json json{{"experiment", "table-1"},
            {"seed", seed},
            {"chains", result.size.chains},
            {"steps", result.size.steps}};
  for (const Table1::Run& run : result.runs) {
    json["runs"].push_back({{"beta", run.beta.to_double()},
                            {"left_out", run.left_out},
                            {"diverged", count_diverged(run.ends)}});
  }
  for (const Table1::Line& line : result.lines) {
    const auto& [beta, index, value, limit, band] = line.published;
    json["ratios"].push_back({{"beta", beta.to_double()},
                              {"minimum", point_json(minimum(index))},
                              {"chains", line.chains},
                              {"ratio", line.ratio},
                              {"published", value.to_double()},
                              {"limit", limit.to_double()},
                              {"band", {{"low", band.low}, {"high", band.high}}}});
  }
  return json_document(json);
}

std::string experiment_text(const Figure1& result, const Style& style) {
  std::vector<Row> rows;
  for (std::size_t i = 0; i < result.nearest.size(); ++i) {
    const Cluster& cluster = result.clustering.clusters[i];
    rows.push_back({{{point_text(cluster.mean)},
                     {std::to_string(cluster.chains)},
                     {decimal(cluster.risk)},
                     {point_text(minimum(result.nearest[i].index))},
                     {decimal(result.nearest[i].distance)}}});
  }
  return fmt::format(
      "Bonnerjee, Han and Wu, Figure 1: Algorithm 1 on {} chains after {} steps.\n"
      "The silhouette chose {} clusters, which find {} of the {} minima. The paper finds "
      "all.\n\n{}\n"
      "Chains within {} of a minimum: {} after {} steps, {} after {}. Diverged: {}.\n",
      result.right.ends.size(), result.right.steps, rows.size(), result.minima_found,
      himmelblau().minima.size(),
      table({{"cluster mean"},
             {"chains", true},
             {"risk", true},
             {"nearest minimum"},
             {"distance", true}},
            rows, style),
      Figure1::radius, result.right.arrived, result.right.steps, result.left.arrived,
      result.left.steps, result.clustering.diverged);
}

std::string experiment_json(const Figure1& result, std::uint64_t seed) {
  Json json{{"experiment", "figure-1"},
            {"seed", seed},
            {"chains", result.right.ends.size()},
            {"steps", result.right.steps},
            {"diverged", result.clustering.diverged},
            {"minima_found", result.minima_found}};
  for (const Figure1::Panel* panel : {&result.right, &result.left}) {
    json["arrived"].push_back({{"steps", panel->steps}, {"chains", panel->arrived}});
  }
  for (const auto& [components, silhouette] : result.clustering.candidates) {
    json["silhouettes"].push_back({{"components", components}, {"silhouette", silhouette}});
  }
  for (std::size_t i = 0; i < result.nearest.size(); ++i) {
    const Cluster& cluster = result.clustering.clusters[i];
    json["clusters"].push_back(
        {{"mean", point_json(cluster.mean)},
         {"covariance",
          {point_json(cluster.covariance.row(0)), point_json(cluster.covariance.row(1))}},
         {"chains", cluster.chains},
         {"risk", cluster.risk},
         {"minimum", point_json(minimum(result.nearest[i].index))},
         {"distance", result.nearest[i].distance}});
  }
  return json_document(json);
}

}  // namespace sgdcheck::cli
