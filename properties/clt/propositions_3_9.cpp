// The four coupled sequences, simulated, against the recursions whose limits the lemmas check.
#include <sgdcheck/fixtures/coupled_sequences.hpp>
#include <sgdcheck/fixtures/normal_sets.hpp>
#include <sgdcheck/fixtures/sample_ends.hpp>
#include <sgdcheck/optimizers/linearised.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>
#include <sgdcheck/theory/clt_momentum.hpp>

namespace sgdcheck {
namespace {

Statement follows_its_linearisation(Case& draw, Context& use, const BentWell& well,
                                    const Optimizer& reference) {
  constexpr std::size_t steps = 500;
  const CoupledMoments predicted = coupled_moments(well, reference, steps);
  const Real deviation = sqrt(predicted.state(0, 0));
  const Optimizer optimizer = use(reference);
  const bool momentum = optimizer.slots > 0;

  Process process = coupled_sequences(well, optimizer, use(gaussian()));
  process.observe = [&](const Vector& state) {
    const auto of = [&](Sequence sequence) { return member(sequence, optimizer, state); };
    const auto u = [&](Sequence sequence) { return of(sequence).x[0] - well.a; };
    using enum Sequence;
    Vector seen{u(projected) / deviation, square(u(projected)),
                square(u(projected) - u(frozen_noise)), abs(u(frozen_noise) - u(linear_drift)),
                abs(u(linear_drift) - u(linear)) / deviation};
    if (momentum) {
      // θ·v is far larger than its mean. The linear sequence, whose mean is known, cancels that.
      const Real v = of(projected).v()[0];
      seen = joined(seen, {square(v), u(projected) * v - u(linear) * of(linear).v()[0] +
                                          predicted.state(0, 1)});
    }
    return seen;
  };
  const Samples ends = sample_ends(draw, use, process, steps);
  const auto average = [&](std::size_t column) { return mean(ends.coordinate(column)); };

  if (well.rough) {
    return near(average(3), predicted.drift_gap);
  }

  // The first gap has heavy tails and sets the resolution. All else is held to half of it.
  const auto close = [](const Estimate& value, const Real& target) {
    return near(value, target, abs(target) / 2);
  };
  std::vector<Statement> sets;
  for (const Segment set : {Segment{-0.5, 0.5}, Segment{-1, 1}, Segment{-2, 2}, Segment{.high = 0},
                            Segment{.high = 1}, Segment{.low = -1}}) {
    sets.push_back(close(set.share_of(ends.coordinate(0)), set.normal_measure()));
  }
  std::vector<Statement> parts{
      all_of(std::move(sets)).named("normal law"),
      close(average(1), predicted.state(0, 0)).named(momentum ? "Lemma 18" : "Lemma 11"),
      near(average(2), predicted.noise_gap).named(momentum ? "(C.5)" : "Lemma 12"),
      close(average(3), predicted.drift_gap).named(momentum ? "(C.6)" : "Lemma 13"),
      (average(4) <= ratio(1, 10'000)).named("Lemma 14")};
  if (momentum) {
    parts.push_back(close(average(5), predicted.state(1, 1)).named("Lemma 10"));
    parts.push_back(close(average(6), predicted.state(0, 1)).named("cross moment"));
  }
  return all_of(std::move(parts));
}

Statement projected_sgd_is_gaussian(Case& draw, Context& use, bool rough) {
  const BentWell well = bent_well(draw, rough);
  return follows_its_linearisation(draw, use, well, sgd(forgetful_schedule(draw, well.lambda, 0)));
}

const Registered proposition_3{{
    .id = "clt/proposition-3",
    .source = bonnerjee_han_wu("Proposition 3, corrected, with Lemmas 11 to 14"),
    .statement = "on the line, projected SGD is normal on intervals, and its mean square and its "
                 "gaps to (2.6), (2.7) and (2.8) follow their recursions",
    .evidence = Evidence::statistical,
    .rests_on = {"clt/lemma-11", "clt/lemma-12", "clt/lemma-13", "clt/lemma-14", "clt/lemma-15",
                 "clt/proposition-3/linearisation"},
    .cases = 1,
    .resolution = 0.1,
    .deep_resolution = 0.05,
    .samples = 200'000,
    .check = [](Case& draw, Context& use) { return projected_sgd_is_gaussian(draw, use, false); },
}};

const Registered rough_rate{{
    .id = "clt/lemma-13/rate",
    .source = bonnerjee_han_wu("(B.5), corrected"),
    .statement = "for F' = A*u + c*|u|^(3/2) the simulated E|y1_n - y2_n| follows its "
                 "recursion, which has the order eta_n^(3/4)",
    .evidence = Evidence::statistical,
    .rests_on = {"clt/lemma-13"},
    .cases = 1,
    .resolution = 0.05,
    .samples = 20'000,
    .check = [](Case& draw, Context& use) { return projected_sgd_is_gaussian(draw, use, true); },
}};

Statement projected_momentum_is_gaussian(Case& draw, Context& use) {
  const BentWell well = bent_well(draw);
  const Real beta = draw.real("beta", closed(ratio(1, 50), ratio(2, 3)));
  return follows_its_linearisation(draw, use, well,
                                   momentum_sgd(forgetful_schedule(draw, well.lambda, beta), beta));
}

const Registered proposition_9{{
    .id = "clt/proposition-9",
    .source = bonnerjee_han_wu("Proposition 9, with Lemmas 10 and 18, (C.5) and (C.6)"),
    .statement = "on the line, projected momentum SGD is normal on intervals, and its second "
                 "moments and its gaps to (C.4) follow their recursions",
    .evidence = Evidence::statistical,
    .rests_on = {"clt/lemma-10", "clt/lemma-14", "clt/lemma-18", "clt/proposition-9/gaps"},
    .cases = 1,
    .resolution = 0.1,
    .deep_resolution = 0.05,
    .samples = 130'000,
    .check = projected_momentum_is_gaussian,
}};

Statement momentum_keeps_sigma(Case& draw, Context& use) {
  constexpr std::size_t horizon = 10'000;
  const Real beta = draw.real("beta", right_open(0, use(theory::max_momentum)(1, 1)));
  const Schedule eta = polynomial_step(1, ratio(3, 5));
  const Matrix B = point_covariance(use(momentum_sgd(eta, beta)), Matrix::identity(1),
                                    Matrix::identity(1), horizon);
  return near(B(0, 0) / eta(horizon), use(theory::sgd_covariance)(1, 1, 1));
}

const Registered proposition_9_as_printed{{
    .id = "clt/proposition-9/as-printed",
    .source = bonnerjee_han_wu("(3.6), read with the Sigma of Theorem 1"),
    .statement = "under (3.1), Var(theta_n)/eta_n tends to Sigma for F = x^2/2",
    .evidence = Evidence::numeric,
    .expected = Expectation::refuted,
    .resolution = 0.05,
    .known_cases = {{{"beta", "1/4"}}},
    .check = momentum_keeps_sigma,
}};

}  // namespace
}  // namespace sgdcheck
