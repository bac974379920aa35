#include <sgdcheck/properties/clt/limit_laws.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

const Registered theorem_7{{
    .id = "clt/theorem-7",
    .source = bonnerjee_han_wu("Theorem 7, with repaired hypotheses"),
    .statement = "at a minimum a of random wells, divergent-momentum SGD has a Gaussian (x_n - "
                 "a)/sqrt(eta_n), with mean 0 and the covariance that tends to Gamma",
    .evidence = Evidence::statistical,
    .rests_on = {"clt/theorem-7/limit"},
    .cases = 2,
    .resolution = 0.05,
    .deep_resolution = 0.01,
    .samples = 120'000,
    .check = has_gaussian_moments(ReferenceMethod::divergent_momentum),
}};

const Registered shape{{
    .id = "clt/theorem-7/shape",
    .source = bonnerjee_han_wu("Theorem 7, with repaired hypotheses"),
    .statement = "the limit law of divergent-momentum SGD is Gaussian for skewed and for "
                 "Rademacher noise too",
    .evidence = Evidence::statistical,
    .rests_on = {"clt/theorem-7"},
    .cases = 1,
    .resolution = 0.03,
    .samples = 40'000,
    .check = forgets_the_noise_law(ReferenceMethod::divergent_momentum),
}};

const Registered arrival{{
    .id = "clt/theorem-7/arrival",
    .source = bonnerjee_han_wu("Theorem 7, with repaired hypotheses"),
    .statement = "from anywhere on W2, divergent-momentum SGD ends at one of the four minima",
    .evidence = Evidence::statistical,
    .cases = 2,
    .samples = 5000,
    .check = arrives(ReferenceMethod::divergent_momentum),
}};

const Registered limit{{
    .id = "clt/theorem-7/limit",
    .source = bonnerjee_han_wu("Theorem 7"),
    .statement =
        "the exact covariance of linearised divergent-momentum SGD, over eta_n, tends to Gamma",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/lyapunov-solution"},
    .cases = 3,
    .resolution = 0.03,
    .deep_resolution = 0.01,
    .check = recursion_tends_to_limit(ReferenceMethod::divergent_momentum),
}};

const Registered stationary{{
    .id = "clt/theorem-7/stationary",
    .source = bonnerjee_han_wu("Theorem 7"),
    .statement = "the stationary covariance of divergent-momentum SGD, over its constant step, "
                 "tends to Gamma with the step",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/lyapunov-solution"},
    .cases = 12,
    .resolution = 1e-9,
    .high_precision = true,
    .check = small_steps_give_limit(ReferenceMethod::divergent_momentum),
}};

}  // namespace
}  // namespace sgdcheck
