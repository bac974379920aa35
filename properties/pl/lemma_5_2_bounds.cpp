// The displays in the proof of Lemma 5.2. Sums run over the first `steps` steps after N, and are
// held against the same part of the paper's series, which is a stronger statement than its total.
#include <string>

#include <sgdcheck/fixtures/stopped_paths.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_escape.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck {
namespace {

using Move = NoisyParabola::Move;

/// SGD from θ_N = r₂, the edge of V, in Ũ = (−r₁, r₁).
struct Run {
  ContractingParabola problem;
  Real r1;
  Real r2;
  Real M;
  int steps;
  StoppedPaths paths;

  /// Where the series of the proof have got to after the last step: (m')^(steps/2)·r₂.
  Real last_radius() const { return pow(problem.root_m, steps) * r2; }
};

Run stopped_run(Case& draw, Context& use) {
  const ContractingParabola problem = contracting_parabola(draw, use);
  const Real r2 = draw.positive("r2");
  const Real largest_jump = problem.gamma * problem.lambda * problem.largest_eta() * r2;
  const Real r1 = draw.real("r1", at_least(2 * r2).hitting({largest_jump, largest_jump - r2}));
  const Real M = noise_limit(draw, problem, r2);
  const int steps = draw.integer("steps", 1, 6);
  return {problem, r1, r2, M, steps, stopped_paths(problem, {r1, M}, r2, steps)};
}

void must_see_it_bite(Case& draw, const std::string& name, const Real& left, const Real& bound) {
  draw.must_see(name + " with a positive left side and a bound below 1", left > 0 && bound < 1);
}

Statement bounds_gradient_and_noise(Case& draw, Context& use) {
  const ContractingParabola p = contracting_parabola(draw, use);
  const Real theta = draw.real("theta", anywhere());
  const Outcomes<Move> moves = p.moves(p.optimizer.start({theta}), 1);
  const Real noise = expectation(moves, [](const Move& move) { return square(move.noise); });
  const Real next = expectation(moves, [](const Move& move) { return square(move.to.x[0]); });
  const Real m = use(theory::rate)(p.gamma, p.lambda, p.lambda, p.sigma);
  const Real gradient = square(p.lambda * theta);
  const Real bound = square(p.C / 2 * theta);
  draw.must_see("noise above the gradient", noise > gradient);
  draw.must_see("noise below the gradient", 0 < noise && noise < gradient);
  return (noise <= bound).named("the noise, squared") &&
         (gradient <= bound).named("the gradient, squared") &&
         (max(noise, gradient) == bound).named("no smaller C will do") &&
         (noise == p.sigma * p.lambda * square(theta) / 2).named("equality in (A4)") &&
         (next == m * square(theta) && m == p.m()).named("equality in (36)");
}

const Registered display_37{{
    .id = "pl/lemma-5.2/37",
    .source = kassing_kruse("Lemma 5.2, (36) and (37)"),
    .statement = "the gradient and the root mean square of the noise are at most C/2 times the "
                 "distance to the minimum; on a parabola C = 2*max(L, sqrt(sigma*L/2))",
    .check = bounds_gradient_and_noise,
}};

Statement bounds_the_length(Case& draw, Context& use) {
  const Run run = stopped_run(draw, use);
  const ContractingParabola& p = run.problem;
  const auto from = [&](const Real& r) {
    return use(theory::length_bound)(p.gamma, p.C, p.m(), r);
  };
  const Real length = run.paths.length();
  const Real series = from(run.r2) - from(run.last_radius());
  must_see_it_bite(draw, "(38)", p.sigma * length, from(run.r1));
  // Without noise, the half of C that pays for the noise is unused.
  return (length <= series).named("(39)") && (length <= from(run.r1)).named("(38)") &&
         implies(p.sigma == 0 && p.gamma * p.lambda < 1, 2 * length == series)
             .named("gradient descent attains half of (39)");
}

const Registered display_38{{
    .id = "pl/lemma-5.2/38-39",
    .source = kassing_kruse("Lemma 5.2, (38) and (39)"),
    .statement = "the stopped path has expected length at most gamma*C*R/(1 - sqrt(m')), and r2 "
                 "may replace R for a start in V",
    .rests_on = {"pl/lemma-5.2/37"},
    .check = bounds_the_length,
}};

Statement splits_the_failure(Case& draw, Context& use) {
  const Run run = stopped_run(draw, use);
  const StoppedPaths& paths = run.paths;
  const Real failure = 1 - probability(paths.survivors, [&](const Real& theta) {
                         return paths.rule.is_inside(theta);
                       });
  const Real both = probability(paths.moves, [&](const Move& move) {
    return !paths.rule.is_inside(move.from) && !paths.rule.tolerates(move.noise);
  });
  const Real exits = paths.exits();
  const Real large_noise = paths.noise_above(run.M);
  draw.must_see("both ways to fail", exits > 0 && large_noise > 0);
  return (failure <= exits + large_noise).named("(40)") &&
         (failure + both == exits + large_noise)
             .named("only an exit before large noise counts twice");
}

const Registered display_40{{
    .id = "pl/lemma-5.2/40",
    .source = kassing_kruse("Lemma 5.2, (40)"),
    .statement = "the probability of being stopped is at most that of leaving the neighbourhood "
                 "plus the summed probabilities of noise above M",
    .rests_on = {"pl/lemma-5.2/inclusion"},
    .check = splits_the_failure,
}};

Statement bounds_the_exits(Case& draw, Context& use) {
  const Run run = stopped_run(draw, use);
  const ContractingParabola& p = run.problem;
  const Real exits = run.paths.exits();
  const Real bound = use(theory::exit_bound)(p.gamma, p.C, p.m(), run.r1, run.r2);
  must_see_it_bite(draw, "(41)", exits, bound);
  return (exits <= bound).named("(41)") &&
         (exits <= 2 / run.r1 * run.paths.length()).named("Markov's inequality");
}

const Registered display_41{{
    .id = "pl/lemma-5.2/41",
    .source = kassing_kruse("Lemma 5.2, (41)"),
    .statement = "from within r2, the stopped path leaves the ball of radius r1 with probability "
                 "at most 2*gamma*C*r2/(r1*(1 - sqrt(m')))",
    .rests_on = {"pl/lemma-5.2/38-39", "pl/lemma-5.2/series"},
    .check = bounds_the_exits,
}};

Statement bounds_the_large_noise(Case& draw, Context& use) {
  const Run run = stopped_run(draw, use);
  const ContractingParabola& p = run.problem;
  const Real large_noise = run.paths.noise_above(run.M);
  const auto within = [&](const std::string& name, const RealFormula& formula) {
    const Real bound = formula(p.C, p.m(), run.M, run.r2);
    must_see_it_bite(draw, name, large_noise, bound);
    return (large_noise <= bound - formula(p.C, p.m(), run.M, run.last_radius())).named(name);
  };
  return within("(42)", use(theory::large_noise_bound)) &&
         within("Chebyshev's form", use(theory::large_noise_square_bound));
}

const Registered display_42{{
    .id = "pl/lemma-5.2/42",
    .source = kassing_kruse("Lemma 5.2, (42)"),
    .statement = "the probabilities of noise above M sum to at most C*r2/(2*M*(1 - sqrt(m'))), and "
                 "by Chebyshev's inequality to at most (C*r2)^2/(4*M^2*(1 - m'))",
    .rests_on = {"pl/lemma-5.2/37", "pl/lemma-5.2/series"},
    .check = bounds_the_large_noise,
}};

}  // namespace
}  // namespace sgdcheck
