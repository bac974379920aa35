// Included once for each instruction set, hence the toggling guard that Highway prescribes.
#if defined(SGDCHECK_EXPONENTIAL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SGDCHECK_EXPONENTIAL_INL
#undef SGDCHECK_EXPONENTIAL_INL
#else
#define SGDCHECK_EXPONENTIAL_INL
#endif

#include <array>
#include <cstdint>
#include <numbers>

#include <sgdcheck/optimizers/ensemble/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace sgdcheck::ensemble::HWY_NAMESPACE {

/// exp(r) for |r| ≤ log(2)/2, highest power first: the Taylor series, economised by Chebyshev
/// polynomials, to a relative 2e-17.
constexpr std::array exp_terms{2.5105215165649368e-08,
                               2.7620086491464514e-07,
                               2.75572554044176e-06,
                               2.4801521299750923e-05,
                               0.00019841269874817515,
                               0.001388888891721154,
                               0.008333333333326136,
                               0.04166666666662413,
                               0.1666666666666667,
                               0.5000000000000001,
                               1.0,
                               1.0};

/// Replaces each a, of size 706 at most, with exp(a) = 2^k exp(a − k log 2). It has half the
/// operations of Highway's Exp, and takes several vectors so that their polynomials overlap.
template <std::size_t count>
HWY_INLINE void exponentiate(std::array<Doubles, count>& values) {
  // Adding this rounds to an integer, which lands in the lowest bits.
  const Doubles rounder = hn::Set(f64, 0x1.8p52);
  // Cody and Waite's split of log 2: k times the first part is exact.
  constexpr double log_2_high = 0x1.62e42feep-1;
  constexpr double log_2_low = 0x1.a39ef35793c76p-33;
  constexpr hn::RebindToUnsigned<DoubleTag> bits;

  std::array<Doubles, count> rounded;  // NOLINT(*-member-init)
  std::array<Doubles, count> sums;     // NOLINT(*-member-init)
#pragma GCC unroll 8
  for (std::size_t i = 0; i < count; ++i) {
    rounded[i] = hn::MulAdd(values[i], hn::Set(f64, std::numbers::log2e), rounder);
    const Doubles k = hn::Sub(rounded[i], rounder);
    values[i] = hn::NegMulAdd(k, hn::Set(f64, log_2_low),
                              hn::NegMulAdd(k, hn::Set(f64, log_2_high), values[i]));
    sums[i] = hn::Set(f64, exp_terms[0]);
  }
#pragma GCC unroll 16
  for (std::size_t term = 1; term < exp_terms.size(); ++term) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) {
      sums[i] = hn::MulAdd(sums[i], values[i], hn::Set(f64, exp_terms[term]));
    }
  }
#pragma GCC unroll 8
  for (std::size_t i = 0; i < count; ++i) {
    const auto exponent = hn::ShiftLeft<52>(hn::BitCast(bits, rounded[i]));
    values[i] = hn::BitCast(f64, hn::Add(hn::BitCast(bits, sums[i]), exponent));
  }
}

HWY_INLINE Doubles exponential(Doubles a) {
  std::array values{a};
  exponentiate(values);
  return values[0];
}

}  // namespace sgdcheck::ensemble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
