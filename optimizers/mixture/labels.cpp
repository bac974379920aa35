#include <sgdcheck/optimizers/mixture/labels.hpp>

#include <algorithm>

namespace sgdcheck {

Samples members(const Samples& points, const Labels& labels, int cluster) {
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] == cluster) {
      indices.push_back(i);
    }
  }
  return selected(points, indices);
}

}  // namespace sgdcheck
