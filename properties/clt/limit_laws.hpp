#pragma once

#include <cstdint>
#include <functional>

#include <sgdcheck/engine/claims/claim.hpp>
#include <sgdcheck/engine/evidence/samples.hpp>
#include <sgdcheck/optimizers/optimizer.hpp>

// The checks that Theorems 1, 4 and 7 share. A limit is not a finite-n value: chains are compared
// with the linearised recursion at the same n, and that recursion, much further on, with the limit.
namespace sgdcheck {

/// That whitened end points have mean 0 and second moments 1 in every direction.
Statement is_standardised(const Samples& z, const std::string& where);

/// Mean, covariance and shape at a minimum of random wells, with Gaussian and with other noise.
Check has_gaussian_moments(ReferenceMethod method);
/// The distribution function, after enough steps for skewed or discrete noise to be forgotten.
Check forgets_the_noise_law(ReferenceMethod method);
/// From anywhere on W2, chains end at a minimum.
Check arrives(ReferenceMethod method);
/// The recursion under η n^-α tends to the closed form.
Check recursion_tends_to_limit(ReferenceMethod method);
/// So does the stationary covariance as a constant step tends to 0, which pins the closed form far
/// more sharply.
Check small_steps_give_limit(ReferenceMethod method);

}  // namespace sgdcheck
