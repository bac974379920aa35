// The reference optimizers against their unrolled forms, on arbitrary gradients.
#include <sgdcheck/optimizers/optimizer.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

struct Run {
  explicit Run(Case& draw)
      : schedule(polynomial_step(draw.positive("eta"), draw.real("alpha", closed(0, 1)))),
        x0(draw.real("x0", anywhere())),
        g(draw.vector("g", draw.size("n", 1, 6))) {}

  /// The size of the step that takes g[i].
  Real eta(std::size_t i) const { return schedule.eta / exp(schedule.alpha * log(Real(i + 1))); }

  Real end_of(const Optimizer& optimizer) const {
    Iterate iterate = optimizer.start({x0});
    for (std::size_t i = 0; i < g.size(); ++i) {
      iterate = optimizer.step(iterate, {g[i]}, i + 1);
    }
    return iterate.x[0];
  }

  Schedule schedule;
  Real x0;
  Vector g;
};

Statement sum_their_gradients(Case& draw, Context& use) {
  const Run run(draw);
  const Real beta = draw.real("beta", right_open(0, 1));
  const Real r = draw.positive("r");
  const std::size_t n = run.g.size();
  Vector moved(3);
  for (std::size_t i = 0; i < n; ++i) {
    const Real push = run.eta(i) * run.g[i];
    moved[0] += push;
    moved[1] += push * (1 - pow(beta, n - i)) / (1 - beta);
    Real kept = 1;
    for (std::size_t k = i; k < n; ++k) {
      kept *= k == i ? 1 : 1 - r * run.eta(k);
      moved[2] += r * push * kept * run.eta(k);
    }
  }
  return all_of({
      (run.end_of(use(sgd(run.schedule))) == run.x0 - moved[0]).named("(1.2)"),
      (run.end_of(use(momentum_sgd(run.schedule, beta))) == run.x0 - moved[1]).named("(1.3)"),
      (run.end_of(use(divergent_momentum_sgd(run.schedule, r))) == run.x0 - moved[2])
          .named("(3.3)"),
  });
}

const Registered update_rules{{
    .id = "clt/update-rules",
    .source = bonnerjee_han_wu("(1.2), (1.3) and (3.3)"),
    .statement =
        "each method moves by the weighted sum of its gradients that unrolling its rule gives",
    .evidence = Evidence::numeric,
    .check = sum_their_gradients,
}};

}  // namespace
}  // namespace sgdcheck
