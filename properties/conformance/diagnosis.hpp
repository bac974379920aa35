#pragma once

#include <sgdcheck/properties/conformance/bench.hpp>

namespace sgdcheck::conformance {

/// Why a run departs from the declared method: a known fault that explains every move, or else the
/// first wrong move. Empty if the run follows the method.
std::string cause(Bench& bench, const Run& run);

std::string to_string(const Hyperparameters& settings);

}  // namespace sgdcheck::conformance
