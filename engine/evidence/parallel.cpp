#include <sgdcheck/engine/evidence/parallel.hpp>

#include <tbb/parallel_for.h>

namespace sgdcheck {

void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work) {
  tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner());
}

}  // namespace sgdcheck
