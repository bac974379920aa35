// State survives a reload, and nothing else. These laws compare the optimizer with itself.
#include <fmt/core.h>

#include <sgdcheck/properties/conformance/diagnosis.hpp>
#include <sgdcheck/properties/conformance/law.hpp>

namespace sgdcheck::conformance {
namespace {

/// The moves of a run against those of another on the same gradients. Both may round.
Gap gap_between(Bench& bench, const Run& run, const Run& model) {
  const Steps steps = steps_of(bench.rule(model.settings), model);
  Gap worst;
  for (std::size_t i = 0; i < coordinates; ++i) {
    for (const Gap& move : moves(model, steps, bench.declaration().precision, i)) {
      worst.keep_worse({run.move(move.step, i), move.found, 2 * move.bound, move.step, i});
    }
  }
  return worst;
}

Experiment split_run(Draws& draw) {
  Hyperparameters settings = draw.constant_step(any_momentum);
  settings.decay = draw.decay(any_decay);
  settings.weight_decay = draw.weight_decay(settings, any_weight_decay);
  const auto split =
      static_cast<std::size_t>(draw.one_of("reload after", {"3", "1", "2", "7", "0"}));
  const Plan plan = probe(settings, split + 4, draw.data_seed());
  return [=](Bench& bench) {
    Plan with_reload = plan;
    with_reload.reload_after = split;
    const Run unbroken = bench.run(plan);
    const Run reloaded = bench.run(with_reload);
    if (!unbroken.mishap.empty() || !reloaded.mishap.empty()) {
      return cut_short(bench, unbroken.mishap.empty() ? reloaded : unbroken);
    }
    return within_bound(bench, reloaded, gap_between(bench, reloaded, unbroken),
                        fmt::format("reloaded after step {}, the move", split));
  };
}

/// The same run after two different ones, which differ in one respect at a time.
Experiment repeated_run(Draws& draw) {
  Hyperparameters settings = draw.constant_step(moderate_momentum);
  settings.decay = draw.decay({"0.5", "1", "0.7"});
  settings.weight_decay = draw.weight_decay(settings, {"0.1", "0.001"});
  const std::uint64_t seed = draw.data_seed();
  const Hyperparameters halved{settings.step_size / 2, settings.decay / 2, settings.momentum / 2,
                               settings.weight_decay / 2};
  return [=](Bench& bench) {
    const Plan plan = probe(settings, 4, seed);
    const auto after = [&](const Plan& last) {
      bench.run(last);
      return bench.run(plan);
    };
    const Run model = after(probe(settings, 2, seed));
    Gap worst;
    for (const auto& [last, kept] : {std::pair{probe(settings, 3, seed + 1), "step count"},
                                     std::pair{probe(halved, 2, seed), "settings"}}) {
      const Run run = after(last);
      if (!model.mishap.empty() || !run.mishap.empty()) {
        return cut_short(bench, model.mishap.empty() ? run : model);
      }
      worst.keep_worse(gap_between(bench, run, model));
      if (worst.is_rounding()) {
        continue;
      }
      // Only a velocity can move a coordinate that waits at 0 for its first gradient.
      bool drifts = false;
      for (std::size_t i = 0; i < coordinates; ++i) {
        drifts |= run.points[0][i] == 0 && run.gradients[0][i] == 0 && run.move(1, i) != 0;
      }
      return Finding{
          Real::floating(worst.error()) <= Real::floating(worst.bound),
          fmt::format("a new run keeps the last run's {}. With {}, step {} moved coordinate {} by "
                      "{:.9g} after one run and by {:.9g} after another",
                      drifts ? "velocity" : kept, to_string(settings), worst.step, worst.coordinate,
                      worst.expected, worst.found)};
    }
    return within_bound(bench, model, worst, "the move");
  };
}

}  // namespace

Law reload_law() {
  return {
      rule_claim("optimizer/reload", "a run that is saved and reloaded equals an unbroken one", 30),
      1200, split_run, [](const Declaration& declared) { return declared.reload; }};
}

Law fresh_start_law() {
  return {rule_claim("optimizer/fresh-start", "a new run does not depend on the one before it", 12),
          600, repeated_run};
}

}  // namespace sgdcheck::conformance
