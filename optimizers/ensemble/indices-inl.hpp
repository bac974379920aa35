// Included once for each instruction set, hence the toggling guard that Highway prescribes.
#if defined(SGDCHECK_INDICES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SGDCHECK_INDICES_INL
#undef SGDCHECK_INDICES_INL
#else
#define SGDCHECK_INDICES_INL
#endif

#include <array>
#include <cstdint>

#include <sgdcheck/optimizers/ensemble/draws-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace sgdcheck::ensemble::HWY_NAMESPACE {

/// A new word in the chosen lanes. The generators of the others stay as they are.
HWY_INLINE Words redrawn(Generator& generator, hn::Mask<decltype(u32)> chosen, Words words) {
  Generator advanced = generator;
  words = hn::IfThenElse(chosen, hn::BitCast(u32, advanced.next()), words);
  generator.s0 = hn::IfThenElse(chosen, advanced.s0, generator.s0);
  generator.s1 = hn::IfThenElse(chosen, advanced.s1, generator.s1);
  generator.s2 = hn::IfThenElse(chosen, advanced.s2, generator.s2);
  generator.s3 = hn::IfThenElse(chosen, advanced.s3, generator.s3);
  return words;
}

/// Stores the first digits of word / 2³² in the base `bound`, as 64-bit integers, one to a slot.
template <std::size_t digits>
HWY_INLINE void store_digits(Words words, std::uint32_t bound, double* out) {
  constexpr hn::RebindToUnsigned<DoubleTag> u64;
  HWY_ALIGN std::array<std::uint32_t, word_lanes> narrow;  // NOLINT(*-member-init)
  hn::Store(words, u32, narrow.data());
#pragma GCC unroll 2
  for (std::size_t i = 0; i < word_lanes; i += lanes) {
    auto rest = hn::PromoteTo(u64, hn::Load(hn::Rebind<std::uint32_t, DoubleTag>(), &narrow[i]));
#pragma GCC unroll 2
    for (std::size_t k = 0; k < digits; ++k) {
      rest = hn::MulEven(hn::BitCast(u32, rest), hn::Set(u32, bound));
      hn::Store(hn::BitCast(f64, hn::ShiftRight<32>(rest)), f64, out + k * tile_width + i);
    }
  }
}

/// Lemire's multiplication and rejection, which has no bias, for a number of so many digits.
template <std::size_t digits>
HWY_INLINE void draw_digits(std::uint32_t* generators, double* slots, std::size_t count,
                            std::uint32_t bound) {
  const std::uint32_t range = digits == 2 ? bound * bound : bound;
  const Words least_kept = hn::Set(u32, -range % range);
  const auto is_rejected = [&](Words words) HWY_ATTR {
    return hn::Lt(hn::Mul(words, hn::Set(u32, range)), least_kept);
  };
  for (std::size_t lane = 0; lane < tile_width; lane += word_lanes) {
    Generator generator(generators + lane);
    for (std::size_t i = lane; i < count * tile_width; i += digits * tile_width) {
      Words words = hn::BitCast(u32, generator.next());
      while (HWY_UNLIKELY(!hn::AllFalse(u32, is_rejected(words)))) {
        words = redrawn(generator, is_rejected(words), words);
      }
      store_digits<digits>(words, bound, slots + i);
    }
    generator.save(generators + lane);
  }
}

inline void indices(std::uint32_t* generators, double* slots, std::size_t count,
                    std::uint32_t bound) {
  // Up to here, a word that gives two indices is rejected less than once in 256.
  constexpr std::uint32_t largest_paired = 4096;
  (bound <= largest_paired ? draw_digits<2> : draw_digits<1>)(generators, slots, count, bound);
}

}  // namespace sgdcheck::ensemble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
