#include <sgdcheck/optimizers/mixture/labels.hpp>

#include <algorithm>

namespace sgdcheck {

Samples selected(const Samples& points, const std::vector<std::size_t>& indices) {
  Samples result(points.dimension(), indices.size());
  for (std::size_t j = 0; j < points.dimension(); ++j) {
    std::ranges::transform(indices, result.coordinate(j).begin(),
                           [&](std::size_t i) { return points.coordinate(j)[i]; });
  }
  return result;
}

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
