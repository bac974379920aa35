#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/clt_momentum.hpp>

namespace sgdcheck {
namespace {

Statement interval_is_exact(Case& draw, Context& use) {
  const Real mu = draw.positive("mu");
  const Real L = draw.real("L", at_least(mu));
  const Real limit = use(theory::max_momentum)(mu, L);
  const Real beta = draw.real("beta", right_open(0, 1).hitting({limit}));
  const Real low = use(theory::min_zeta)(beta);
  const Real high = use(theory::max_zeta)(mu, L);
  const Real zeta = draw.real("zeta", above(0).hitting({low, high}));
  return iff(low < min(high, 1), beta < limit).named("not empty") &&
         iff((2 + zeta) * beta < zeta, low < zeta).named("lower end") &&
         iff(use(theory::zeta_rate)(zeta, mu, L) > 0, zeta < high).named("upper end");
}

const Registered interval{{
    .id = "clt/c.19/interval",
    .source = bonnerjee_han_wu("before (C.19)"),
    .statement = "(2 + zeta)*beta < zeta and c > 0 exactly for zeta in (2*beta/(1 - beta), "
                 "mu^2/L^2), which is not empty if and only if beta < mu^2/(2*L^2 + mu^2)",
    .evidence = Evidence::solver,
    .check = interval_is_exact,
}};

// The coefficients of E|θ|² and of |Z| in the last two lines of (C.19).
Statement coefficients_contract(Case& draw, Context& use) {
  const Real mu = draw.positive("mu");
  const Real L = draw.real("L", at_least(mu));
  const Real beta = draw.real("beta", right_open(0, use(theory::max_momentum)(mu, L)));
  const Real zeta =
      draw.real("zeta", open(use(theory::min_zeta)(beta), use(theory::max_zeta)(mu, L)));
  const Real c = use(theory::zeta_rate)(zeta, mu, L);
  const Real eta = draw.real("eta", left_open(0, (zeta - (2 + zeta) * beta) / (c * zeta)));
  const Real of_theta = 1 - eta * mu + eta * (L * L / mu - beta * mu * eta) * zeta;
  const Real of_z = 2 * beta + zeta * beta * (1 - eta * mu);
  return (of_z <= (1 - eta * c) * zeta).named("Z") &&
         (of_theta + beta * mu * zeta * square(eta) == 1 - eta * c).named("theta");
}

const Registered contraction{{
    .id = "clt/c.19",
    .source = bonnerjee_han_wu("(C.19)"),
    .statement = "both coefficients in (C.19) contract by 1 - eta*c once eta*c*zeta <= zeta - (2 + "
                 "zeta)*beta",
    .evidence = Evidence::solver,
    .rests_on = {"clt/c.19/interval"},
    .check = coefficients_contract,
}};

}  // namespace
}  // namespace sgdcheck
