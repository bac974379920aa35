#pragma once

#include <cstddef>
#include <functional>

namespace sgdcheck {

/// Calls `work` for each index below `count`, in parallel, as tasks of very uneven length.
void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace sgdcheck
