#include <nlohmann/json.hpp>

#include <sgdcheck/cli/inputs/run_request.hpp>
#include <sgdcheck/cli/reports/findings.hpp>
#include <sgdcheck/cli/reports/json.hpp>

namespace sgdcheck::cli {
namespace {

// Null if it is empty.
Json matrix_json(const std::vector<double>& entries, std::size_t d) {
  Json rows;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    rows[i / d].push_back(entries[i]);
  }
  return rows;
}

Json minimum_json(const minima::Minimum& minimum, bool has_data) {
  const std::size_t d = minimum.point.size();
  Json json{{"point", minimum.point},
            {"risk", minimum.risk},
            {"risk_error", minimum.risk_error},
            {"smooth", minimum.is_smooth},
            {"share", minimum.share},
            {"hessian", matrix_json(minimum.hessian, d)},
            {"noise_covariance", matrix_json(minimum.noise_covariance, d)},
            {"chain_covariance", matrix_json(minimum.chain_covariance, d)},
            {"observed_covariance", matrix_json(minimum.observed_covariance, d)},
            {"arrived", minimum.arrived},
            {"mu", minimum.is_smooth ? Json(minimum.mu) : Json()},
            {"L", minimum.is_smooth ? Json(minimum.L) : Json()},
            {"vanishing_noise", nullptr},
            {"flat_directions", minimum.flat_directions},
            {"outside_box", minimum.is_outside_box},
            {"ties_for_best", minimum.ties_for_best}};
  if (const auto& noise = minimum.vanishing_noise) {
    json["vanishing_noise"] = {{"sigma", noise->sigma},
                               {"gamma_max", noise->gamma_max},
                               {"gamma_star", noise->gamma_star}};
  }
  if (has_data) {
    const auto& [values, note] = minimum.standard_errors;
    json["standard_errors"] = values.empty() ? Json() : Json(values);
    json["standard_errors_note"] = note.empty() ? Json() : Json(note);
  }
  return json;
}

}  // namespace

std::string findings_json(const MinimaReport& report) {
  const minima::Model& model = report.problem.model;
  const minima::Findings& findings = report.findings;
  const minima::Run& run = findings.run;
  Json json{{"problem", report.problem.path},
            {"loss", report.problem.loss},
            {"seed", report.settings.seed},
            {"as_published", report.settings.as_published},
            {"variables", variable_names(model)},
            {"run",
             {{"method", method_name(run.method)},
              {"momentum", run.momentum},
              {"step_size", run.step_size},
              {"decay", run.decay},
              {"chains", run.chains},
              {"steps", run.steps}}},
            {"diverged", findings.diverged},
            {"unexplained", findings.unexplained},
            {"largest_missed_share", findings.largest_missed_share},
            {"notes", findings.notes}};
  if (model.data) {
    json["data"] = {{"rows", model.data->size()}, {"batch", model.batch}};
  }
  const auto& lower = findings.lower_point;
  json["lower_point"] = lower ? Json{{"point", lower->point}, {"risk", lower->risk}} : Json();
  json["minima"] = Json::array();
  for (const minima::Minimum& minimum : findings.minima) {
    json["minima"].push_back(minimum_json(minimum, model.data != nullptr));
  }
  return json_document(json);
}

}  // namespace sgdcheck::cli
