#pragma once

#include <cstdint>
#include <vector>

#include <sgdcheck/optimizers/minima/model.hpp>

// The box in which chains start.
namespace sgdcheck::minima {

/// Uniform in the box.
std::vector<std::vector<double>> points_in_box(const Model& model, std::size_t count,
                                               std::uint64_t seed);

/// Half the width of the variable's range, or a size for it if it starts at one value.
double unit_of(const Variable& variable);

}  // namespace sgdcheck::minima
