#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sgdcheck {

/// Processes that run the same program and share the chains of its large ensembles. All of them
/// must make the same calls in the same order. This class is a process that works alone.
class Ranks {
 public:
  virtual ~Ranks() = default;

  virtual std::size_t count() const { return 1; }
  /// Of this process. Rank 0 speaks for all.
  virtual std::size_t index() const { return 0; }
  /// The value that rank 0 gives.
  virtual std::uint64_t first_value(std::uint64_t own) const { return own; }
  /// Ends the run unless every rank has come to the same task.
  virtual void meet(std::uint64_t /*task*/) const {}
  /// Completes `values`, of which rank r holds those from bounds[r] up to bounds[r + 1].
  virtual void gather(std::span<double> /*values*/,
                      const std::vector<std::size_t>& /*bounds*/) const {}
};

/// Those that this thread works with: none but its own process, unless a WorkingWith says so.
const Ranks& ranks();

/// While it lives, `simulate` on this thread shares its work with these ranks. A parallel loop has
/// no fixed order, so one that calls `simulate` needs `WorkingWith alone;` around it.
class WorkingWith {
 public:
  WorkingWith();
  explicit WorkingWith(const Ranks& others);
  WorkingWith(const WorkingWith&) = delete;
  WorkingWith& operator=(const WorkingWith&) = delete;
  ~WorkingWith();

 private:
  const Ranks* before_;
};

}  // namespace sgdcheck
