#include <sgdcheck/properties/clt/limit_laws.hpp>

#include <sgdcheck/fixtures/eigenbasis.hpp>
#include <sgdcheck/fixtures/matrices.hpp>
#include <sgdcheck/fixtures/normal_sets.hpp>
#include <sgdcheck/fixtures/sample_ends.hpp>
#include <sgdcheck/fixtures/wells.hpp>
#include <sgdcheck/optimizers/linearised.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>

namespace sgdcheck {
namespace {

/// The method with a drawn momentum. It moves like SGD with the given schedule, on curvatures
/// near `curvature`.
Optimizer draw_optimizer(Case& draw, ReferenceMethod method, const Schedule& schedule,
                         const Real& curvature = 1) {
  if (method == ReferenceMethod::sgd) {
    return sgd(schedule);
  }
  if (method == ReferenceMethod::divergent_momentum) {
    return divergent_momentum_sgd(schedule, draw.real("r", closed(curvature, 3 * curvature)));
  }
  const Real beta = draw.real("beta", closed(0, ratio(9, 10)));
  return momentum_sgd(polynomial_step((1 - beta) * schedule.eta, schedule.alpha), beta);
}

Matrix limit_of(Context& use, ReferenceMethod method, const Real& momentum, const Spectral& A,
                const Matrix& S) {
  if (method == ReferenceMethod::sgd) {
    return entrywise(use(theory::sgd_covariance), A, S);
  }
  return entrywise(method == ReferenceMethod::momentum ? use(theory::momentum_covariance)
                                                       : use(theory::divergent_covariance),
                   A, S, momentum);
}

/// One basin of random wells.
struct Basin {
  explicit Basin(Case& draw)
      : problem(random_wells(draw)), a(problem.minima[draw.size("minimum", 0, 3)]) {}

  /// The end points of chains from the minimum, whitened by the recursion.
  Samples run(Case& draw, Context& use, const Optimizer& optimizer, const Law& law,
              std::size_t steps) const {
    const Samples ends = sample_ends(
        draw, use, chain(use(optimizer), problem.stochastic_gradient(use(law)), start_at(a)),
        steps);
    return whitened(ends, a, point_covariance(optimizer, problem.A(a), problem.S(a), steps));
  }

  Problem problem;
  Vector a;
};

/// The distribution functions of both coordinates and of the squared length, within
/// resolution · scale of the standard normal's.
Statement is_normal(const Samples& z, const Real& scale) {
  std::vector<Statement> parts;
  for (const int quarters : {-7, -3, 0, 3, 7}) {
    const Segment below{.high = quarters / 4.0};
    for (std::size_t j = 0; j < 2; ++j) {
      parts.push_back(near(below.share_of(z.coordinate(j)), below.normal_measure(), scale));
    }
  }
  for (const Real& radius : {ratio(1, 2), Real(1), Real(2)}) {
    parts.push_back(near(proportion(within(z, {0, 0}, radius).size(), z.size()),
                         1 - exp(-square(radius) / 2), scale));
  }
  return all_of(std::move(parts)).named("shape");
}

Matrix draw_noise_covariance(Case& draw, const Spectral& A) {
  Matrix S = noise_covariance(draw, A.values.size());
  const Matrix commutator = A.matrix() * S - S * A.matrix();
  draw.must_see("A and S far from commuting",
                10 * frobenius_norm(commutator) > frobenius_norm(A.matrix()) * frobenius_norm(S));
  return S;
}

}  // namespace

Statement is_standardised(const Samples& z, const std::string& where) {
  const SecondMoments spread = second_moments(z);
  return (near(spread.least, 1) && near(spread.greatest, 1)).named("covariance" + where) &&
         (near(mean(z.coordinate(0)), 0, 1) && near(mean(z.coordinate(1)), 0, 1))
             .named("mean" + where);
}

Check has_gaussian_moments(ReferenceMethod method) {
  return [=](Case& draw, Context& use) {
    const Basin basin(draw);
    const Real alpha = draw.real("alpha", open(ratio(1, 2), 1));
    // The recursion is that of the linearised method, so the steps must be small enough for F to be
    // quadratic along a path. Near α = 1 the first kicks are never forgotten: with η = 1/4, skewed
    // noise put a variance 10% off.
    const Real eta = draw.number(ratio(1, draw.deep() ? 100 : 20));
    const std::size_t steps = draw.deep() ? 600 : 160;
    const Optimizer optimizer = draw_optimizer(draw, method, polynomial_step(eta, alpha));
    const Samples z = basin.run(draw, use, optimizer, gaussian(), steps);
    return is_standardised(z, "") && is_normal(z, ratio(2, 5)) &&
           is_standardised(basin.run(draw, use, optimizer, finite_law(draw, "law"), steps),
                           " with discrete noise");
  };
}

// The skewness left after n steps is about √(ηₙλ) times the noise's, here 0.11 at most.
Check forgets_the_noise_law(ReferenceMethod method) {
  return [=](Case& draw, Context& use) {
    const Basin basin(draw);
    const Optimizer optimizer =
        draw_optimizer(draw, method, polynomial_step(draw.number(ratio(1, 4)), ratio(2, 3)));
    const bool is_skewed = draw.pick("noise", {"skewed", "rademacher"}) == 0;
    return is_normal(basin.run(draw, use, optimizer, two_point(is_skewed ? 2 : 1), 2000), 1);
  };
}

Check arrives(ReferenceMethod method) {
  return [=](Case& draw, Context& use) {
    const Optimizer optimizer =
        draw_optimizer(draw, method, polynomial_step(draw.number(ratio(3, 10)), ratio(3, 5)));
    const Samples ends = sample_ends(
        draw, use,
        chain(use(optimizer), w2().stochastic_gradient(use(gaussian())), anywhere_on_w2()), 2000);
    std::vector<Statement> parts;
    std::size_t arrived = 0;
    for (const Vector& a : w2().minima) {
      const std::size_t count = within(ends, a, ratio(1, 4)).size();
      parts.push_back(
          (proportion(count, ends.size()) >= ratio(1, 50)).named("every basin attracts"));
      arrived += count;
    }
    return (proportion(arrived, ends.size()) >= ratio(99, 100)).named("arrival") &&
           all_of(std::move(parts));
  };
}

Check recursion_tends_to_limit(ReferenceMethod method) {
  return [=](Case& draw, Context& use) {
    const Real mu = draw.positive("mu");
    const Spectral A = with_random_basis(draw, {mu, draw.real("L", closed(mu, 4 * mu))});
    const Matrix S = draw_noise_covariance(draw, A);
    const Real alpha = draw.real("alpha", left_open(ratio(1, 2), ratio(3, 5)));
    const Optimizer optimizer = draw_optimizer(draw, method, polynomial_step(1 / mu, alpha), mu);
    const std::size_t n = draw.deep() ? 1'000'000 : 200'000;
    return near(1 / optimizer.schedule(n) * point_covariance(use(optimizer), A.matrix(), S, n),
                limit_of(use, method, optimizer.momentum, A, S));
  };
}

Check small_steps_give_limit(ReferenceMethod method) {
  return [=](Case& draw, Context& use) {
    const Spectral A = positive_definite(draw, draw.size("d", 1, 3), 4);
    const Matrix S = draw_noise_covariance(draw, A);
    const Real& L = A.values.back();
    const Optimizer optimizer =
        draw_optimizer(draw, method, constant_step(Real::parse("1e-20") / L),
                       L / pow(10, Real(draw.integer("decades of L/r", -2, 4))));
    return near(1 / optimizer.schedule.eta * stationary_covariance(use(optimizer), A.matrix(), S),
                limit_of(use, method, optimizer.momentum, A, S));
  };
}

}  // namespace sgdcheck
