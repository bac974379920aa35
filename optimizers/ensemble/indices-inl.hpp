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

/// Stores ⌊bound · word / 2³²⌋ as 64-bit integers.
HWY_INLINE void store_scaled(Words words, std::uint32_t bound, double* out) {
  constexpr hn::RebindToUnsigned<DoubleTag> u64;
  HWY_ALIGN std::array<std::uint32_t, word_lanes> narrow;  // NOLINT(*-member-init)
  hn::Store(words, u32, narrow.data());
#pragma GCC unroll 2
  for (std::size_t i = 0; i < word_lanes; i += lanes) {
    const auto wide =
        hn::PromoteTo(u64, hn::Load(hn::Rebind<std::uint32_t, DoubleTag>(), &narrow[i]));
    const auto product = hn::MulEven(hn::BitCast(u32, wide), hn::Set(u32, bound));
    hn::Store(hn::BitCast(f64, hn::ShiftRight<32>(product)), f64, out + i);
  }
}

/// Lemire's multiplication and rejection, which has no bias.
inline void indices(std::uint32_t* generators, double* slots, std::size_t count,
                    std::uint32_t bound) {
  const Words least_kept = hn::Set(u32, -bound % bound);
  const auto is_rejected = [&](Words words) HWY_ATTR {
    return hn::Lt(hn::Mul(words, hn::Set(u32, bound)), least_kept);
  };
  for (std::size_t lane = 0; lane < tile_width; lane += word_lanes) {
    Generator generator(generators + lane);
    for (std::size_t i = lane; i < count * tile_width; i += tile_width) {
      Words words = hn::BitCast(u32, generator.next());
      while (HWY_UNLIKELY(!hn::AllFalse(u32, is_rejected(words)))) {
        words = redrawn(generator, is_rejected(words), words);
      }
      store_scaled(words, bound, slots + i);
    }
    generator.save(generators + lane);
  }
}

}  // namespace sgdcheck::ensemble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
