#include <sgdcheck/fixtures/error_sums.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

/// R_1 to R_n, by what (C.15) needs of them. The indicators are 0 or 1.
struct Sequence {
  ErrorSums sums;
  Real stopped_R;  ///< R̃_n.
  Real crossing;   ///< Of Ẽ_n.
};

Statement decomposes(Case& draw, Context& /*use*/) {
  const Real eps = draw.positive("eps");
  const Real high = draw.real("high", above(eps));
  const Vector values{draw.real("low", right_open(0, eps)), eps, high,
                      draw.real("higher", above(high))};

  std::vector<Statement> identities;
  Real crossings = 0;
  Real overshoot = 0;
  std::vector<Sequence> sequences(1);
  for (int n = 1; n <= 5; ++n) {
    std::vector<Sequence> longer;
    for (const Sequence& before : sequences) {
      const Real small = select(before.sums.largest_R <= eps, 1, 0);
      const Real last = before.sums.R();
      crossings += before.crossing;
      overshoot += last * before.crossing;
      for (const Real& R : values) {
        longer.push_back({before.sums.plus(R - last, 0), R * small, select(R > eps, small, 0)});
        identities.push_back(longer.back().stopped_R ==
                             before.stopped_R + (R - last) * small - last * before.crossing);
      }
    }
    sequences = std::move(longer);
  }
  return all_of(std::move(identities)).named("(C.15)") &&
         (eps * crossings <= overshoot).named("(C.17)") && fact(holds(crossings > 0));
}

const Registered decomposition{{
    .id = "clt/c.15",
    .source = bonnerjee_han_wu("(C.15) and (C.17)"),
    .statement =
        "the stopped error R~_n splits as in (C.15), and (C.17) holds, on all sequences of "
        "up to five values R_k below, at and above eps",
    .cases = 3,
    .check = decomposes,
}};

Statement has_the_increment(Case& draw, Context& /*use*/) {
  const ErrorSums before{draw.real("S", at_least(0)), draw.real("G", anywhere())};
  const Real T = draw.real("T", at_least(0));
  const Real M = draw.real("M", anywhere());
  return before.plus(T, M).R() - before.R() == T + square(M) + 2 * before.G * M;
}

const Registered increment{{
    .id = "clt/c.15/increment",
    .source = bonnerjee_han_wu("after (C.15)"),
    .statement = "R_n - R_(n-1) = T_n + M_n^2 + 2*G_(n-1)*M_n",
    .evidence = Evidence::solver,
    .check = has_the_increment,
}};

}  // namespace
}  // namespace sgdcheck
