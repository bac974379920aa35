// Convergence on every Borel set, as (2.9) and (B.1) have it, fails under discrete noise.
#include <sgdcheck/fixtures/coupled_sequences.hpp>
#include <sgdcheck/fixtures/normal_sets.hpp>
#include <sgdcheck/fixtures/sample_ends.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>

namespace sgdcheck {
namespace {

// The values that ψₙ takes, for all n together, are a countable set with the probability 1 and the
// normal measure 0 at every n. So one n shows the failure, while half-lines are close already.
Statement is_normal_on_borel_sets(Case& draw, Context& use, Sequence sequence) {
  constexpr int steps = 8;
  const bool half_line = draw.pick("set", {"half-line", "values of the iterates"}) == 0;
  const BentWell well{.gamma = 1, .lambda = 1, .s = 1};
  const Optimizer optimizer = use(sgd(polynomial_step(Real::floating(1), ratio(3, 5))));
  const Real deviation = sqrt(optimizer.schedule(steps) * use(theory::sgd_covariance)(1, 1, 1));

  Outcomes<double> psi;
  std::vector<Segment> set;
  for (const auto& [probability, noise] : use(rademacher()).outcomes(steps)) {
    Iterate y = optimizer.start({0});
    for (int n = 1; n <= steps; ++n) {
      y = sequence_step(sequence, well, optimizer, y, noise[n - 1], n);
    }
    psi.push_back({probability, (y.x[0] / deviation).to_double()});
    set.push_back({psi.back().value, psi.back().value});
  }
  if (half_line) {
    set = {{.high = draw.real("z", closed(-3, 3)).to_double()}};
  }
  Real normal = 0;
  for (const Segment& part : set) {
    normal += part.normal_measure();
  }
  const Real probability = expectation(psi, [&](double z) -> Real {
    return std::ranges::any_of(set, [&](const Segment& part) { return part.contains(z); }) ? 1 : 0;
  });
  return near(probability, normal, 1);
}

const Registered proposition_3_as_printed{{
    .id = "clt/proposition-3/as-printed",
    .source = bonnerjee_han_wu("Proposition 3"),
    .statement = "for projected SGD, P(psi_n in E) approaches Phi(E) on every Borel set E",
    .evidence = Evidence::numeric,
    .expected = Expectation::refuted,
    .resolution = 0.2,
    .known_cases = {{{"set", "values of the iterates"}}},
    .check = [](Case& draw,
                Context& use) { return is_normal_on_borel_sets(draw, use, Sequence::projected); },
}};

const Registered lemma_15_as_printed{{
    .id = "clt/lemma-15/as-printed",
    .source = bonnerjee_han_wu("Lemma 15"),
    .statement = "for the linear sequence, P(g_n in E) approaches Phi(E) on every Borel set E",
    .evidence = Evidence::numeric,
    .expected = Expectation::refuted,
    .resolution = 0.2,
    .known_cases = {{{"set", "values of the iterates"}}},
    .check = [](Case& draw,
                Context& use) { return is_normal_on_borel_sets(draw, use, Sequence::linear); },
}};

Statement is_normal_on_half_lines(Case& draw, Context& use) {
  constexpr std::size_t steps = 300;
  const BentWell well = bent_well(draw);
  const Optimizer optimizer = sgd(forgetful_schedule(draw, well.lambda, 0));
  const Real deviation = sqrt(coupled_moments(well, optimizer, steps).state(0, 0));
  Process process = coupled_sequences(well, use(optimizer), use(rademacher()));
  process.observe = [&](const Vector& state) -> Vector {
    return {(member(Sequence::linear, optimizer, state).x[0] - well.a) / deviation};
  };
  const Samples ends = sample_ends(draw, use, process, steps);
  std::vector<Statement> parts;
  for (int half = -4; half <= 4; ++half) {
    const Segment set{.high = half / 2.0};
    parts.push_back(near(set.share_of(ends.coordinate(0)), set.normal_measure(), 1));
  }
  return all_of(std::move(parts));
}

const Registered lemma_15{{
    .id = "clt/lemma-15",
    .source = bonnerjee_han_wu("Lemma 15, corrected"),
    .statement = "under noise of +-1, the standardised linear sequence is normal on half-lines",
    .evidence = Evidence::statistical,
    .rests_on = {"clt/lyapunov-solution/limit"},
    .cases = 1,
    .resolution = 0.015,
    .samples = 120'000,
    .check = is_normal_on_half_lines,
}};

}  // namespace
}  // namespace sgdcheck
