#include <sgdcheck/properties/conformance/law.hpp>

#include <fmt/core.h>

#include <sgdcheck/properties/conformance/diagnosis.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck::conformance {

double Draws::one_of(const std::string& name, const Options& options) {
  ranks_.push_back(source.pick(name, options));
  values_.push_back(options[ranks_.back()]);
  return Real::parse(values_.back()).to_double();
}

std::uint64_t Draws::data_seed() {
  const int seed = source.integer("data seed", 0, 999'999);
  ranks_.push_back(seed);
  values_.push_back(std::to_string(seed));
  return seed;
}

std::uint64_t Draws::noise_seed() {
  const std::uint64_t seed = source.noise_seed();
  values_.push_back(std::to_string(seed));
  return seed;
}

double Draws::step_size(bool both_ends) {
  const double eta = one_of(
      "step_size", {"0.1", "1", "0.01", "0.37", "0.001", "3e-4", "2.5e-5", "7", "1e-6", "100"});
  if (both_ends) {
    source.must_see("the least step size", fact(values_.back() == "1e-6"));
    source.must_see("the greatest step size", fact(values_.back() == "100"));
  }
  return eta;
}

Hyperparameters Draws::constant_step(const Options& momenta, bool both_ends) {
  Hyperparameters settings{.step_size = step_size(both_ends)};
  Options allowed = momenta;
  if (declared.method == Method::nesterov) {
    std::erase(allowed, "0");
  }
  if (declared.method == Method::divergent_momentum) {
    settings.momentum = (1 - one_of("1 - r*step_size", allowed)) / settings.step_size;
  } else if (declared.method != Method::sgd) {
    settings.momentum = one_of("momentum", allowed);
  }
  return settings;
}

double Draws::decay(const Options& options) {
  return declared.schedule ? one_of("decay", options) : 0;
}

double Draws::weight_decay(const Hyperparameters& settings, const Options& times_step_size) {
  return has_weight_decay(declared)
             ? one_of("weight_decay*step_size", times_step_size) / settings.step_size
             : 0;
}

std::string diagnosis(Bench& bench, const Run& run, const std::string& symptom) {
  const std::string why = cause(bench, run);
  return fmt::format("{}{} {}, {}", why, why.empty() ? "with" : ". With", to_string(run.settings),
                     symptom);
}

Finding cut_short(Bench& bench, const Run& run) {
  return {fact(false),
          diagnosis(bench, run, fmt::format("the run ended after {} steps", run.steps()))};
}

Finding within_bound(Bench& bench, const Run& run, const Gap& gap, const std::string& quantity) {
  Finding finding{Real::floating(gap.error()) <= Real::floating(gap.bound)};
  if (!gap.is_rounding()) {
    finding.diagnosis =
        diagnosis(bench, run,
                  fmt::format("{} was {:.9g} instead of {:.9g} (step {}, coordinate {})", quantity,
                              gap.found, gap.expected, gap.step, gap.coordinate));
  }
  return finding;
}

Claim rule_claim(std::string id, std::string statement, std::size_t cases) {
  return {.id = std::move(id),
          .source = bonnerjee_han_wu("(1.2), (1.3) and (3.3)"),
          .statement = std::move(statement),
          .evidence = Evidence::numeric,
          .cases = cases};
}

}  // namespace sgdcheck::conformance
