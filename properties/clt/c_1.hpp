#pragma once

#include <sgdcheck/fixtures/error_sums.hpp>

namespace sgdcheck {

/// With M_n as printed after (C.1), which adds 2βη⟨v, g⟩.
inline ErrorTracker with_printed_sign(ErrorTracker tracker) {
  tracker.M.evaluate = [corrected = tracker.M](const Vector& arguments) {
    const Real& eta = arguments[0];
    const Real& beta = arguments[1];
    const Real& v = arguments[3];
    const Real& g = arguments[5];
    return corrected.evaluate(arguments) + 4 * beta * eta * v * g;
  };
  return tracker;
}

}  // namespace sgdcheck
