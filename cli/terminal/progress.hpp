#pragma once

#include <atomic>
#include <chrono>
#include <string>
#include <thread>

namespace sgdcheck::cli {

/// While it lives, keeps a line such as `12 of 40 claims, 7 s` on standard error, if that is a
/// terminal. With a total of 0 there is no count, and the unit names the work.
class Progress {
 public:
  Progress(std::size_t total, std::string unit);

  /// May be called from any thread.
  void advance() { ++done_; }
  double seconds() const;

 private:
  void show_until(const std::stop_token& stop) const;

  std::size_t total_;
  std::string unit_;
  std::atomic<std::size_t> done_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::jthread painter_;  // Last, so that it stops before the rest is destroyed.
};

}  // namespace sgdcheck::cli
