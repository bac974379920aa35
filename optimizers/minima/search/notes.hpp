#pragma once

#include <string>
#include <vector>

#include <sgdcheck/optimizers/minima/findings.hpp>
#include <sgdcheck/optimizers/minima/search/refine.hpp>

namespace sgdcheck::minima {

/// What the user should know or change, beyond the fields of the findings.
std::vector<std::string> notes_on(const Findings& findings, const Refinement& refinement,
                                  const Model& model, const ExpectedLoss& loss);

}  // namespace sgdcheck::minima
