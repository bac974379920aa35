#pragma once

#include <sgdcheck/properties/conformance/form.hpp>

namespace sgdcheck::conformance {

/// The covariance of two modes of x after `steps` steps from the minimum, without sampling. They
/// have the curvatures λ_i and λ_j, and noise of covariance 1.
double mode_covariance(const Rule& rule, double lambda_i, double lambda_j, std::size_t steps);

}  // namespace sgdcheck::conformance
