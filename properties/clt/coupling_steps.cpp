// The single steps behind Lemmas 12 to 14, on the line.
#include <sgdcheck/fixtures/coupled_sequences.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

Real moved(Sequence sequence, const BentWell& well, const Optimizer& optimizer, const Real& x,
           const Real& xi) {
  return sequence_step(sequence, well, optimizer, optimizer.start({x}), xi, 1).x[0];
}

/// A quadratic with additive noise.
BentWell straight_well(Case& draw) {
  return {.a = draw.real("a", anywhere().hitting({0})),
          .gamma = draw.positive("gamma"),
          .lambda = draw.positive("lambda"),
          .s = 1};
}

Real in_ball(Case& draw, const std::string& name, const BentWell& well) {
  return draw.real(name, closed(well.a - well.gamma, well.a + well.gamma));
}

Statement linearising_a_quadratic_changes_nothing(Case& draw, Context& use, bool centred) {
  const BentWell well = straight_well(draw);
  const Real eta = draw.positive("eta");
  const Real y = draw.real("y", anywhere());
  const Real xi = draw.real("xi", anywhere());
  const Optimizer optimizer = use(sgd(constant_step(eta)));
  const Real linear = y - eta * well.lambda * (centred ? y - well.a : y) + eta * xi;
  return (max(well.a - well.gamma, min(linear, well.a + well.gamma)) ==
          moved(Sequence::projected, well, optimizer, y, xi))
             .named("(2.7)") &&
         (linear == moved(Sequence::linear, well, optimizer, y, xi)).named("(2.8)");
}

const Registered linearisation{{
    .id = "clt/proposition-3/linearisation",
    .source = bonnerjee_han_wu("(2.7) and (2.8), corrected"),
    .statement = "on a quadratic with additive noise, the drift -eta*A*(y - a) gives SGD itself",
    .evidence = Evidence::solver,
    .check = [](Case& draw,
                Context& use) { return linearising_a_quadratic_changes_nothing(draw, use, true); },
}};

const Registered linearisation_as_printed{{
    .id = "clt/proposition-3/linearisation/as-printed",
    .source = bonnerjee_han_wu("(2.7) and (2.8)"),
    .statement = "on a quadratic with additive noise, the drift -eta*A*y gives SGD itself",
    .evidence = Evidence::solver,
    .expected = Expectation::refuted,
    .known_cases =
        {{{"a", "1"}, {"gamma", "1"}, {"lambda", "1"}, {"eta", "1/2"}, {"y", "1"}, {"xi", "0"}}},
    .check = [](Case& draw,
                Context& use) { return linearising_a_quadratic_changes_nothing(draw, use, false); },
}};

Statement noise_gap_contracts(Case& draw, Context& use) {
  const BentWell well = bent_well(draw);
  const Real mu = well.lambda - 2 * abs(well.c) * well.gamma;
  const Real L = well.lambda + 2 * abs(well.c) * well.gamma;
  const Real eta = draw.real("eta", left_open(0, 1 / L));
  const Optimizer optimizer = use(sgd(constant_step(eta)));
  const Real y = in_ball(draw, "y", well);
  const Real y1 = in_ball(draw, "y1", well);
  const Real after = expectation(use(finite_law(draw, "noise")).atoms, [&](const Real& xi) {
    return square(moved(Sequence::projected, well, optimizer, y, xi) -
                  moved(Sequence::frozen_noise, well, optimizer, y1, xi));
  });
  return after <= square((1 - eta * mu) * (y - y1)) + square(eta * well.slope * (y - well.a));
}

const Registered noise_step{{
    .id = "clt/lemma-12/step",
    .source = bonnerjee_han_wu("(B.3), for F that is C^2 near a"),
    .statement = "if mu <= F'' <= L on the ball and eta <= 1/L, a step takes |y - y1|^2 to at most "
                 "(1 - eta*mu)^2*|y - y1|^2 + (eta*L')^2*|y - a|^2 in the mean",
    .check = noise_gap_contracts,
}};

// F′(x) = x(1 + w sin(4 log|x|)) meets Assumption 2.2 with μ = 1 − w and 2.3 with L = 1 + 5w. It is
// monotone only for w ≤ 1/√17.
Statement one_point_convexity_contracts(Case& draw, Context& use) {
  const Real w = draw.real("w", closed(0, ratio(1, 2)));
  const Real eta = draw.real("eta", left_open(0, (1 - w) / square(1 + 5 * w)));
  const Optimizer optimizer = use(sgd(constant_step(eta)));
  const auto next = [&](const Real& x) {
    return optimizer.step(optimizer.start({x}), {x * (1 + w * sin(4 * log(x)))}, 1).x[0];
  };
  const Real y = draw.real("y", left_open(0, 1));
  const Real y1 = draw.real("y1", right_open(y / 2, y));
  return abs(next(y) - next(y1)) <= y - y1;
}

const Registered noise_step_as_printed{{
    .id = "clt/lemma-12/step/as-printed",
    .source = bonnerjee_han_wu("(B.3)"),
    .statement = "under Assumptions 2.2 and 2.3 alone, a small gradient step does not move two "
                 "points of the ball apart",
    .evidence = Evidence::numeric,
    .expected = Expectation::refuted,
    .cases = 2000,
    .known_cases = {{{"w", "1/2"}, {"eta", "1/25"}, {"y", "1/2"}, {"y1", "2/5"}}},
    .check = one_point_convexity_contracts,
}};

Statement drift_gap_contracts(Case& draw, Context& use, int sign) {
  const BentWell well = bent_well(draw);
  const Real eta = draw.real("eta", left_open(0, 1 / well.lambda));
  const Optimizer optimizer = use(sgd(constant_step(eta)));
  const Real y1 = in_ball(draw, "y1", well);
  const Real y2 = in_ball(draw, "y2", well);
  const Real xi = draw.real("xi", anywhere());
  const Real after = abs(moved(Sequence::frozen_noise, well, optimizer, y1, xi) -
                         moved(Sequence::linear_drift, well, optimizer, y2, xi));
  const Real first = abs(y1 - y2 + sign * eta * (well.gradient(y1) - well.lambda * (y2 - well.a)));
  const Real last =
      (1 - eta * well.lambda) * abs(y1 - y2) + eta * abs(well.c) * square(y1 - well.a);
  return (first <= last).named("Taylor") && (after <= first).named("projection");
}

const Registered drift_step{{
    .id = "clt/lemma-13/step",
    .source = bonnerjee_han_wu("(B.4), corrected"),
    .statement = "at a = 0, if F'' is 2C-Lipschitz, a step takes |y1 - y2| to at most "
                 "|y1 - y2 - eta*(F'(y1) - A*y2)| <= (1 - eta*A)*|y1 - y2| + C*eta*|y1|^2",
    .check = [](Case& draw, Context& use) { return drift_gap_contracts(draw, use, -1); },
}};

const Registered drift_step_as_printed{{
    .id = "clt/lemma-13/step/as-printed",
    .source = bonnerjee_han_wu("(B.4)"),
    .statement = "at a = 0, if F'' is 2C-Lipschitz, a step takes |y1 - y2| to at most "
                 "|y1 - y2 + eta*(F'(y1) - A*y2)| <= (1 - eta*A)*|y1 - y2| + C*eta*|y1|^2",
    .expected = Expectation::refuted,
    .known_cases =
        {{{"a", "0"}, {"gamma", "1"}, {"lambda", "1"}, {"eta", "1/2"}, {"y1", "0"}, {"y2", "1"}}},
    .check = [](Case& draw, Context& use) { return drift_gap_contracts(draw, use, 1); },
}};

Statement projection_is_forgotten(Case& draw, Context& use) {
  const BentWell well = straight_well(draw);
  const Real eta = draw.real("eta", left_open(0, 1 / well.lambda));
  const Optimizer optimizer = use(sgd(constant_step(eta)));
  const Real y2 = in_ball(draw, "y2", well);
  const Real y3 = in_ball(draw, "y3", well);
  const Real xi = draw.real("xi", anywhere());
  const Real next2 = moved(Sequence::linear_drift, well, optimizer, y2, xi);
  const Real next3 = moved(Sequence::linear, well, optimizer, y3, xi);
  const Real bound = (1 - eta * well.lambda) * abs(y2 - y3);
  return implies(abs(next3 - well.a) <= well.gamma, (abs(next2 - next3) <= bound).named("bound")) &&
         implies(abs(next2 - well.a) < well.gamma, (abs(next2 - next3) == bound).named("sharp"));
}

const Registered lemma_14{{
    .id = "clt/lemma-14",
    .source = bonnerjee_han_wu("Lemma 14, last display"),
    .statement = "while y3 stays in the ball, a step multiplies |y2 - y3| by at most 1 - eta*A, "
                 "and by exactly that where no projection acts",
    .evidence = Evidence::solver,
    .check = projection_is_forgotten,
}};

}  // namespace
}  // namespace sgdcheck
