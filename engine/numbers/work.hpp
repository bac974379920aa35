#pragma once

#include <cstdint>

namespace sgdcheck {

/// This thread's arithmetic so far. Each operation adds what its operands' sizes say it costs, in
/// units of about a nanosecond, so the count is the same on every machine and under any load.
inline std::uint64_t& work_done() {
  thread_local std::uint64_t work = 0;
  return work;
}

/// An allowance of this thread's work, in the seconds that it takes a typical core. One of 0 never
/// ends.
class Budget {
 public:
  explicit Budget(double seconds) : units_(seconds * 1e9) {}

  bool is_spent(double share = 1) const {
    return units_ > 0 && static_cast<double>(work_done() - start_) > share * units_;
  }

 private:
  double units_;
  std::uint64_t start_ = work_done();
};

}  // namespace sgdcheck
