#pragma once

#include <cstdint>
#include <vector>

#include <sgdcheck/engine/evidence/samples.hpp>

namespace sgdcheck {

/// The cluster of each point, counted from 0.
using Labels = std::vector<int>;

/// The label of a point that belongs to no cluster.
inline constexpr int no_cluster = -1;

Samples members(const Samples& points, const Labels& labels, int cluster);

/// Lloyd's k-means from greedy k-means++ centres (Arthur and Vassilvitskii, 2007): the tightest of
/// `starts` runs. It finds fewer clusters if there are fewer distinct points. Needs finite points,
/// at least one.
Labels k_means(const Samples& points, std::size_t clusters, std::size_t starts, std::uint64_t seed);

/// The mean silhouette (Rousseeuw, 1987), from −1 to 1, or NaN for a single cluster. Its cost is
/// quadratic, so above `most_points` it is that of a subsample, which depends on the seed and the
/// number of points only.
double silhouette(const Samples& points, const Labels& labels, std::size_t most_points,
                  std::uint64_t seed);

}  // namespace sgdcheck
