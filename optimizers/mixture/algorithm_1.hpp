#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include <sgdcheck/optimizers/mixture/em.hpp>

// Bonnerjee, Han and Wu, Algorithm 1. Its steps 1 and 2 are `simulate(chain(…))`, where each chain
// has noise of its own; steps 3 and 4 are here.
namespace sgdcheck {

struct ClusterSettings {
  std::uint64_t seed = 0;
  /// The numbers of components to try. The silhouette cannot judge 1, which is chosen only if no
  /// other number can be judged either.
  std::size_t fewest = 2;
  std::size_t most = 8;
  std::size_t starts = 3;  ///< Of k-means, for each number.
  /// Above this many chains, the silhouette is that of a subsample of this size.
  std::size_t silhouette_points = 2000;
  /// A chain has diverged if a coordinate is larger than this in size, or is NaN.
  double bound = 1e6;
  EmSettings em;
};

/// The estimate of one local minimum.
struct Cluster {
  Vector mean;
  Matrix covariance;
  std::size_t chains = 0;
  double risk = 0;  ///< At the mean.
};

struct Candidate {
  std::size_t components;
  double silhouette;
};

struct Clustering {
  /// Lowest risk first, so the first is the estimate of the global minimum; an undefined risk comes
  /// last. Empty if every chain diverged.
  std::vector<Cluster> clusters;
  Labels labels;  ///< Of each chain; `no_cluster` if it diverged.
  std::size_t diverged = 0;
  std::vector<Candidate> candidates;
};

using Risk = std::function<Real(const Vector& x)>;

/// Fits a Gaussian mixture for each number of components and keeps the one with the highest
/// silhouette, the smallest if they tie. Time and memory are linear in the chains, and the result
/// is the same on any number of threads. Throws std::invalid_argument on impossible settings.
Clustering cluster_end_points(const Samples& ends, const Risk& risk,
                              const ClusterSettings& settings);

}  // namespace sgdcheck
