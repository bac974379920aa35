// Included once for each instruction set, hence the toggling guard that Highway prescribes.
#if defined(SGDCHECK_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SGDCHECK_ROWS_INL
#undef SGDCHECK_ROWS_INL
#else
#define SGDCHECK_ROWS_INL
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include <sgdcheck/optimizers/ensemble/draws-inl.hpp>
#include <sgdcheck/optimizers/ensemble/table.hpp>

HWY_BEFORE_NAMESPACE();
namespace sgdcheck::ensemble::HWY_NAMESPACE {

constexpr hn::RebindToUnsigned<DoubleTag> u64;
using Addresses = hn::Vec<decltype(u64)>;

/// Of two numbers below 2³².
HWY_INLINE Addresses product(Addresses a, std::uint64_t b) {
  return hn::MulEven(hn::BitCast(u32, a), hn::Set(u32, static_cast<std::uint32_t>(b)));
}

/// The index is ⌊rows · w / 2⁶⁴⌋ for 64 random bits w, so its chance is right to within 2⁻⁶⁴.
inline void rows(std::uint32_t* generators, double* slots, std::size_t count, const Table& table) {
  const Addresses first_row = hn::Set(u64, std::bit_cast<std::uint64_t>(table.row(0)));
  const std::uint64_t size = table.rows();
  const std::uint64_t stride = table.columns() * sizeof(double);
  for (std::size_t lane = 0; lane < tile_width; lane += word_lanes) {
    Generator generator(generators + lane);
    for (std::size_t i = lane; i < count * tile_width; i += tile_width) {
      HWY_ALIGN std::array<std::uint32_t, 2 * word_lanes> words;  // NOLINT(*-member-init)
      hn::Store(hn::BitCast(u32, generator.next()), u32, words.data());
      hn::Store(hn::BitCast(u32, generator.next()), u32, &words[word_lanes]);
      const auto scaled = [&](std::size_t k) HWY_ATTR {
        constexpr hn::Rebind<std::uint32_t, DoubleTag> narrow;
        return product(hn::PromoteTo(u64, hn::Load(narrow, &words[k])), size);
      };
#pragma GCC unroll 2
      for (std::size_t k = 0; k < word_lanes; k += lanes) {
        const Addresses index =
            hn::ShiftRight<32>(hn::Add(scaled(k), hn::ShiftRight<32>(scaled(word_lanes + k))));
        hn::Store(hn::BitCast(f64, hn::Add(first_row, product(index, stride))), f64, slots + i + k);
      }
    }
    generator.save(generators + lane);
  }
}

/// `count` columns from j on, of every count-th row.
template <std::size_t count, class Tag = DoubleTag>
HWY_INLINE hn::Vec<Tag> pieces(const double* const* drawn, std::size_t j) {
  if constexpr (hn::MaxLanes(Tag()) == count) {
    return hn::LoadU(Tag(), drawn[0] + j);
  } else {
    using Half = hn::Half<Tag>;
    return Combine(Tag(), pieces<count, Half>(drawn + hn::MaxLanes(Half()), j),
                   pieces<count, Half>(drawn, j));
  }
}

/// Copies `count` columns from j on, of one vector's rows, into their slots.
template <std::size_t count>
HWY_INLINE void transpose(const double* const* drawn, std::size_t j, double* slots) {
  const auto put = [&](std::size_t k, Doubles column)
                       HWY_ATTR { hn::Store(column, f64, slots + (j + k) * tile_width); };
  const auto a = pieces<count>(drawn, j);
  if constexpr (count == 1) {
    put(0, a);
  } else if constexpr (count == 2) {
    const auto b = pieces<count>(drawn + 1, j);
    put(0, InterleaveLower(f64, a, b));
    put(1, InterleaveUpper(f64, a, b));
  } else {
    const auto b = pieces<count>(drawn + 1, j);
    const auto c = pieces<count>(drawn + 2, j);
    const auto d = pieces<count>(drawn + 3, j);
    const auto put_two = [&](std::size_t k, auto first, auto second) HWY_ATTR {
      put(k, OddEvenBlocks(SwapAdjacentBlocks(second), first));
      put(k + 2, OddEvenBlocks(second, SwapAdjacentBlocks(first)));
    };
    put_two(0, InterleaveLower(f64, a, b), InterleaveLower(f64, c, d));
    put_two(1, InterleaveUpper(f64, a, b), InterleaveUpper(f64, c, d));
  }
}

/// Copies the rows at a slot of addresses into one slot for each column, rounded up to an even
/// number. It prefetches the rows of the slot after, which are wanted next.
HWY_INLINE void transpose_rows(const double* addresses, std::size_t columns, double* slots) {
  constexpr std::size_t narrow = std::min<std::size_t>(lanes, 2);
  for (std::size_t i = 0; i < tile_width; i += lanes) {
    std::array<const double*, lanes> drawn;  // NOLINT(*-member-init)
#pragma GCC unroll 8
    for (std::size_t k = 0; k < lanes; ++k) {
      drawn[k] = std::bit_cast<const double*>(addresses[i + k]);
      const auto* next = std::bit_cast<const double*>(addresses[tile_width + i + k]);
      __builtin_prefetch(next);
      __builtin_prefetch(next + columns - 1);
    }
    std::size_t j = 0;
    if constexpr (lanes >= 4) {
      for (; j + 4 <= columns; j += 4) {
        transpose<4>(drawn.data(), j, slots + i);
      }
    }
    for (; j < columns; j += narrow) {
      transpose<narrow>(drawn.data(), j, slots + i);
    }
  }
}

}  // namespace sgdcheck::ensemble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
