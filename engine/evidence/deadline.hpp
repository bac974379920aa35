#pragma once

#include <chrono>

namespace sgdcheck {

/// A span of time that starts now. One of 0 seconds never ends.
class Deadline {
 public:
  explicit Deadline(double seconds) : seconds_(seconds) {}

  double elapsed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }
  bool has_passed(double share = 1) const { return seconds_ > 0 && elapsed() > share * seconds_; }

 private:
  double seconds_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace sgdcheck
