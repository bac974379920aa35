#include <sgdcheck/fixtures/stopped_paths.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_escape.hpp>

namespace sgdcheck {
namespace {

// A geometric series is its first term plus the same series from one step later, at √m'·r₂.
Statement sums_its_series(Case& draw, Context& use) {
  const Real gamma = draw.positive("gamma");
  const Real C = draw.positive("C");
  const Real root = draw.real("sqrt(m')", right_open(0, 1));
  const Real M = draw.positive("M");
  const Real r1 = draw.positive("r1");
  const Real r2 = draw.positive("r2");
  const Real m = square(root);
  const auto length = [&](const Real& r) { return use(theory::length_bound)(gamma, C, m, r); };
  const auto markov = [&](const Real& r) { return use(theory::large_noise_bound)(C, m, M, r); };
  const auto chebyshev = [&](const Real& r) {
    return use(theory::large_noise_square_bound)(C, m, M, r);
  };
  const Real exit = use(theory::exit_bound)(gamma, C, m, r1, r2);
  const Real noise = C / 2 * r2;
  return (length(r2) == gamma * C * r2 + length(root * r2)).named("(39)") &&
         (exit == length(r2) / (r1 / 2)).named("(41)") &&
         (markov(r2) == noise / M + markov(root * r2)).named("(42)") &&
         (chebyshev(r2) == square(noise / M) + chebyshev(root * r2)).named("Chebyshev's form") &&
         (use(theory::escape_bound)(gamma, C, m, M, r1, r2) == exit + markov(r2))
             .named("the total");
}

const Registered series{{
    .id = "pl/lemma-5.2/series",
    .source = kassing_kruse("Lemma 5.2, (39) to (42)"),
    .statement = "the closed forms of (39), (41) and (42) are the sums of their geometric series, "
                 "and the final bound is (41) plus (42)",
    .evidence = Evidence::solver,
    .check = sums_its_series,
}};

Statement stays_and_converges(Case& draw, Context& use) {
  const ContractingParabola p = contracting_parabola(draw, use);
  const Real delta = draw.real("delta", open(0, 1));
  const Real r1 = draw.positive("r1");
  const Real M = p.lambda * r1 * draw.real("M/(lambda*r1)", at_least(1));
  const int steps = draw.integer("steps", 1, 6);
  // The largest V that the proof allows: its bound is linear in r₂.
  const Real r2 = min(r1 / 2, delta / use(theory::escape_bound)(p.gamma, p.C, p.m(), M, r1, 1));
  const Real kappa = noise_limit(draw, p, r2);

  const StoppedPaths paths = stopped_paths(p, {r1, M}, r2, steps);
  const Real failure = 1 - paths.survival();
  draw.must_see("a path that is stopped", failure > 0);
  return (failure <= delta).named("the path is seldom stopped") &&
         (paths.moment(2) <= pow(p.m(), steps) * square(r2)).named("it tends to the minimum") &&
         (paths.noise_above(kappa) <= use(theory::large_noise_bound)(p.C, p.m(), kappa, r2))
             .named("noise above any level is summable");
}

const Registered lemma{{
    .id = "pl/lemma-5.2",
    .source = kassing_kruse("Lemma 5.2"),
    .statement =
        "for gamma < 2/(L + sigma/2), SGD from the proof's neighbourhood V is stopped with "
        "probability at most delta; otherwise it tends to a minimum and its noise to 0",
    .rests_on = {"pl/step-bound", "pl/lemma-5.2/40", "pl/lemma-5.2/41", "pl/lemma-5.2/42",
                 "pl/lemma-5.2/entry"},
    .check = stays_and_converges,
}};

}  // namespace
}  // namespace sgdcheck
