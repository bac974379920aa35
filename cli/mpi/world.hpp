#pragma once

#include <string>

#include <sgdcheck/optimizers/ensemble/ranks.hpp>

namespace sgdcheck::cli {

/// The ranks that mpirun started. Making it starts MPI, and silences every rank but the first.
/// A failure of MPI itself, or the death of a rank, ends all ranks through mpirun.
class World final : public Ranks {
 public:
  World();

  std::size_t count() const override { return count_; }
  std::size_t index() const override { return index_; }
  std::uint64_t first_value(std::uint64_t own) const override;
  void meet(std::uint64_t task) const override;
  void gather(std::span<double> values, const std::vector<std::size_t>& bounds) const override;

  /// Waits for the others, and stops MPI.
  void finish() const;
  /// Ends every rank with status 2. If several fail, the message of the first is printed.
  [[noreturn]] void fail(const std::string& message) const;

 private:
  enum class Purpose : std::uint8_t { value, task, end, failure };

  std::uint64_t exchange(Purpose purpose, std::uint64_t value,
                         const std::string& message = "") const;

  std::size_t count_ = 1;
  std::size_t index_ = 0;
  int standard_error_ = -1;  // The real one.
};

}  // namespace sgdcheck::cli
