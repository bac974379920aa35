#pragma once

#include <string>

#include <sgdcheck/engine/evidence/samples.hpp>

namespace sgdcheck::cli {

/// One line for each chain, with the fewest digits that read back as the same double.
std::string chains_csv(const Samples& ends);

}  // namespace sgdcheck::cli
