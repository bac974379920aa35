#pragma once

#include <ctime>

namespace sgdcheck {

/// An allowance of this thread's processor time, so that a busy machine changes no verdict. One of
/// 0 seconds never ends.
class Deadline {
 public:
  explicit Deadline(double seconds) : seconds_(seconds) {}

  double spent() const { return now() - start_; }
  /// Counts work done elsewhere, such as in a child process.
  void charge(double seconds) { start_ -= seconds; }
  bool has_passed(double share = 1) const { return seconds_ > 0 && spent() > share * seconds_; }

 private:
  static double now() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  }

  double seconds_;
  double start_ = now();
};

}  // namespace sgdcheck
