// The leading-order recursions of the gaps against their limits. Propositions 3 and 9 compare the
// coupled chains with the same recursions.
#include <sgdcheck/fixtures/coupled_sequences.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>
#include <sgdcheck/theory/clt_lemmas.hpp>

namespace sgdcheck {
namespace {

constexpr std::size_t horizon = 200'000;

Statement noise_gap_has_its_limit(Context& use, const BentWell& well, const Optimizer& optimizer,
                                  const CoupledMoments& moments) {
  return near(
      moments.noise_gap / square(optimizer.schedule(horizon)),
      use(theory::noise_gap_limit)(square(well.s), well.slope, well.lambda, optimizer.momentum));
}

Statement drift_gap_has_its_limit(Context& use, const BentWell& well, const Optimizer& optimizer,
                                  const CoupledMoments& moments) {
  const Real variance = use(theory::momentum_covariance)(square(well.s), well.lambda, well.lambda,
                                                         optimizer.momentum);
  return near(moments.drift_gap / well.power(sqrt(optimizer.schedule(horizon))),
              use(theory::drift_gap_limit)(well.c, well.lambda, well.gaussian_moment(variance)));
}

Statement freezing_the_noise_costs_eta(Case& draw, Context& use) {
  const BentWell well = bent_well(draw);
  const Optimizer optimizer = use(sgd(forgetful_schedule(draw, well.lambda, 0)));
  return noise_gap_has_its_limit(use, well, optimizer, coupled_moments(well, optimizer, horizon));
}

const Registered lemma_12{{
    .id = "clt/lemma-12",
    .source = bonnerjee_han_wu("Lemma 12"),
    .statement = "on the line, to leading order, E|y_n - y1_n|^2/eta_n^2 tends to "
                 "S*(slope/(2*A))^2, where slope is that of the noise's amplitude",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/lemma-11", "clt/lemma-12/step"},
    .cases = 3,
    .resolution = 0.02,
    .check = freezing_the_noise_costs_eta,
}};

Statement linearising_is_negligible(Case& draw, Context& use) {
  const BentWell smooth = bent_well(draw);
  BentWell rough = smooth;
  rough.rough = true;
  rough.c *= sqrt(rough.gamma);
  const Optimizer optimizer = use(sgd(forgetful_schedule(draw, smooth.lambda, 0)));
  const auto on = [&](const BentWell& well) {
    return drift_gap_has_its_limit(use, well, optimizer, coupled_moments(well, optimizer, horizon));
  };
  return on(smooth).named("p = 2") && on(rough).named("p = 3/2");
}

const Registered lemma_13{{
    .id = "clt/lemma-13",
    .source = bonnerjee_han_wu("Lemma 13 and (B.5), corrected"),
    .statement = "for F' = A*u + c*|u|^p with p = 2 or 3/2, to leading order, "
                 "E|y1_n - y2_n|/eta_n^(p/2) tends to |c|*E|N(0, Sigma)|^p/A",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/lemma-11", "clt/lemma-13/step"},
    .cases = 3,
    .resolution = 0.02,
    .check = linearising_is_negligible,
}};

// At p = 2 the ratio falls to its limit. At p = 3/2 it grows like ηₙ^(-1/4), without bound.
Statement drift_gap_is_of_order_eta(Case& draw, Context& use) {
  const bool rough = draw.pick("p", {"2", "3/2"}) == 1;
  const BentWell well{.gamma = 1, .lambda = 1, .c = ratio(1, 4), .s = 1, .rough = rough};
  const Optimizer optimizer = use(sgd(polynomial_step(ratio(3, 4), ratio(3, 5))));
  const auto scaled = [&](std::size_t n) {
    return coupled_moments(well, optimizer, n).drift_gap / optimizer.schedule(n);
  };
  return scaled(10'000) <= ratio(5, 4) * scaled(100);
}

const Registered rate_as_printed{{
    .id = "clt/lemma-13/rate/as-printed",
    .source = bonnerjee_han_wu("(B.5)"),
    .statement = "E|y1_n - y2_n| = O(eta_n) whenever F is C^2 near a: to leading order, its ratio "
                 "to eta_n grows by at most a quarter from n = 100 to 10000",
    .evidence = Evidence::numeric,
    .expected = Expectation::refuted,
    .known_cases = {{{"p", "3/2"}}},
    .check = drift_gap_is_of_order_eta,
}};

Statement momentum_gaps_are_of_order_eta(Case& draw, Context& use) {
  const BentWell well = bent_well(draw);
  const Real beta = draw.real("beta", closed(ratio(1, 50), ratio(2, 3)));
  const Optimizer optimizer = use(momentum_sgd(forgetful_schedule(draw, well.lambda, beta), beta));
  const CoupledMoments moments = coupled_moments(well, optimizer, horizon);
  return noise_gap_has_its_limit(use, well, optimizer, moments).named("(C.5)") &&
         drift_gap_has_its_limit(use, well, optimizer, moments).named("(C.6)");
}

const Registered momentum_gaps{{
    .id = "clt/proposition-9/gaps",
    .source = bonnerjee_han_wu("(C.5) and (C.6)"),
    .statement = "momentum multiplies the limit of Lemma 12 by 1/(1 - beta)^2, and that of "
                 "Lemma 13 at p = 2 by 1/(1 - beta)",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/lemma-12", "clt/lemma-13", "clt/lemma-18"},
    .cases = 4,
    .resolution = 0.02,
    .check = momentum_gaps_are_of_order_eta,
}};

}  // namespace
}  // namespace sgdcheck
