#pragma once

#include <cstddef>
#include <cstdint>

namespace sgdcheck {

/// How hard this thread's arithmetic tries. It decides how narrow intervals are, never whether they
/// enclose their numbers.
struct Precision {
  /// Of the centre of an interval.
  int bits = 1024;
  /// A rational of more bits becomes an interval, which bounds the cost of one operation.
  std::size_t exact_bits = std::size_t{1} << 18;
  /// Doubles count as data: what is computed from them is an interval, and no double.
  bool encloses_doubles = false;
  /// The work that may still go into keeping roots exact, as algebraic numbers.
  std::int64_t algebraic_work = 0;
};

/// The bits at which a comparison that is still a tie is given up.
inline constexpr int most_bits = 8192;

inline Precision& precision() {
  thread_local Precision current;
  return current;
}

/// Sets this thread's precision while it lives.
class WithPrecision {
 public:
  explicit WithPrecision(const Precision& wanted = {}) : outer_(precision()) {
    precision() = wanted;
  }
  WithPrecision(const WithPrecision&) = delete;
  WithPrecision& operator=(const WithPrecision&) = delete;
  ~WithPrecision() { precision() = outer_; }

 private:
  Precision outer_;
};

}  // namespace sgdcheck
