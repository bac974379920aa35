// Every move is the one that the declared rule makes on the same gradients.
#include <sgdcheck/properties/conformance/law.hpp>

namespace sgdcheck::conformance {
namespace {

constexpr std::size_t short_run = 12;
constexpr std::size_t long_run = 10'000;

/// Steps past those judged serve the diagnosis.
Experiment follows_the_rule(const Plan& plan, std::size_t judged) {
  return [=](Bench& bench) {
    const Rule rule = bench.rule(plan.settings);
    const Run run = bench.run(plan);
    if (run.steps() < judged) {
      return cut_short(bench, run);
    }
    Steps steps = steps_of(rule, run);
    steps.resize(judged);
    return within_bound(bench, run, first_gap(run, steps, bench.declaration().precision),
                        "the move");
  };
}

Experiment first_step(Draws& draw) {
  const Hyperparameters settings = draw.constant_step(any_momentum, true);
  return follows_the_rule(probe(settings, 4, draw.data_seed()), 1);
}

Experiment constant_steps(Draws& draw) {
  const Hyperparameters settings = draw.constant_step(any_momentum, true);
  return follows_the_rule(probe(settings, short_run, draw.data_seed()), short_run);
}

Experiment falling_steps(Draws& draw) {
  Hyperparameters settings = draw.constant_step(any_momentum, true);
  settings.decay = draw.decay({"0.5", "1", "0.7", "0.25", "0.01"});
  return follows_the_rule(probe(settings, short_run, draw.data_seed()), short_run);
}

Experiment decaying_weights(Draws& draw) {
  Hyperparameters settings = draw.constant_step(any_momentum);
  settings.decay = draw.decay({"0", "0.5", "1", "0.7"});
  settings.weight_decay = draw.weight_decay(settings, {"0.1", "0.3", "0.001", "1e-5"});
  return follows_the_rule(probe(settings, short_run, draw.data_seed()), short_run);
}

// There is time for one such run, so all that is declared is switched on.
Experiment many_steps(Draws& draw) {
  Hyperparameters settings = draw.constant_step({"0.9", "0.6", "0.99"});
  settings.decay = draw.decay({"0.7", "0.5", "1"});
  settings.weight_decay = draw.weight_decay(settings, {"0.1", "0.001"});
  return follows_the_rule(probe(settings, long_run, draw.data_seed()), long_run);
}

}  // namespace

Law step_law() {
  return {rule_claim("optimizer/step", "the first step has the declared size", 30), 600,
          first_step};
}

Law momentum_law() {
  return {rule_claim("optimizer/momentum",
                     "with a constant step, each move keeps the declared share of the last", 30),
          1000, constant_steps};
}

Law schedule_law() {
  return {
      rule_claim("optimizer/schedule", "step k has the size step_size*k^-decay, from k = 1", 30),
      1000, falling_steps, [](const Declaration& declared) { return declared.schedule; }};
}

Law weight_decay_law() {
  return {rule_claim("optimizer/weight-decay", "weight decay enters each step as declared", 30),
          1000, decaying_weights, has_weight_decay};
}

Law long_run_law() {
  return {rule_claim("optimizer/long-run", "each of 10,000 steps follows the rule", 1), 0,
          many_steps};
}

}  // namespace sgdcheck::conformance
