// Vectorised and parallel code goes wrong at particular lengths, which the other laws never use.
#include <algorithm>
#include <array>
#include <random>

#include <fmt/format.h>

#include <sgdcheck/properties/conformance/law.hpp>

namespace sgdcheck::conformance {
namespace {

/// Without a remainder for any width of vector or block, and with one.
constexpr std::array<std::size_t, 6> lengths{1, 2, 64, 1025, 4096, 100'003};
constexpr std::size_t steps = 3;

Point repeated(const Point& pattern, std::size_t length) {
  Point values(length);
  for (std::size_t i = 0; i < length; ++i) {
    values[i] = pattern[i % pattern.size()];
  }
  return values;
}

/// The first coordinates against the rule, and each later one against the first with its gradients.
Gap gap_at_any_coordinate(Bench& bench, const Run& run) {
  const Steps rule = steps_of(bench.rule(run.settings), run);
  const Precision precision = bench.declaration().precision;
  Gap worst = first_gap(run, rule, precision);
  for (std::size_t twin = 0; twin < run.points[0].size(); ++twin) {
    double bound = 0;
    for (const Gap& move : moves(run, rule, precision, twin)) {
      bound += 2 * move.bound;
    }
    for (std::size_t i = twin + coordinates; i < run.end.size(); i += coordinates) {
      worst.keep_worse({run.end[i], run.end[twin], bound, steps, i});
    }
  }
  return worst;
}

Experiment any_length(Draws& draw) {
  Hyperparameters settings = draw.constant_step(moderate_momentum);
  settings.decay = draw.decay({"0.5", "1"});
  settings.weight_decay = draw.weight_decay(settings, {"0.1", "0.3"});
  std::mt19937_64 random(draw.data_seed());
  const Point g = scattered(random, 1);
  return [=](Bench& bench) {
    Finding finding;
    for (const std::size_t length : lengths) {
      // From 0, so that the end point is the sum of the moves.
      const Run run = bench.run({settings, Point(length), steps,
                                 [&](std::size_t, const Point&) { return repeated(g, length); }});
      finding = run.mishap.empty()
                    ? within_bound(bench, run, gap_at_any_coordinate(bench, run),
                                   fmt::format("in a vector of {} values, the move", length))
                    : cut_short(bench, run);
      if (!finding.diagnosis.empty()) {
        break;
      }
    }
    return finding;
  };
}

}  // namespace

Law length_law() {
  return {rule_claim("optimizer/length",
                     "every coordinate follows the rule, in vectors of 1 to 100,003 values", 1),
          0, any_length};
}

}  // namespace sgdcheck::conformance
