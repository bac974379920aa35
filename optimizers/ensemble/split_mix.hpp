#pragma once

#include <cstdint>

namespace sgdcheck::ensemble {

constexpr std::uint64_t split_mix_stride = 0x9e3779b97f4a7c15;

/// Output `index` of SplitMix64 (Steele, Lea and Flood), a bijection of each argument.
constexpr std::uint64_t split_mix(std::uint64_t seed, std::uint64_t index) {
  std::uint64_t z = seed + (index + 1) * split_mix_stride;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

/// Draws below a positive bound without bias, by Lemire's multiplication and rejection.
class UniformIndex {
 public:
  explicit UniformIndex(std::uint64_t bound) : bound_(bound), rejected_(-bound % bound) {}

  /// Advances `state`, which is that of a SplitMix64.
  std::uint64_t operator()(std::uint64_t& state) const {
    while (true) {
      const __uint128_t product = static_cast<__uint128_t>(split_mix(state, 0)) * bound_;
      state += split_mix_stride;
      if (static_cast<std::uint64_t>(product) >= rejected_) {
        return static_cast<std::uint64_t>(product >> 64);
      }
    }
  }

 private:
  std::uint64_t bound_;
  std::uint64_t rejected_;
};

}  // namespace sgdcheck::ensemble
