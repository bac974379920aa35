// Included once for each instruction set, hence the toggling guard that Highway prescribes.
#if defined(SGDCHECK_DRAWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SGDCHECK_DRAWS_INL
#undef SGDCHECK_DRAWS_INL
#else
#define SGDCHECK_DRAWS_INL
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

#include <sgdcheck/optimizers/ensemble/lanes-inl.hpp>

// Every operation here is exact or correctly rounded, so all instruction sets draw the same bits.
HWY_BEFORE_NAMESPACE();
namespace sgdcheck::ensemble::HWY_NAMESPACE {

constexpr hn::ScalableTag<std::uint32_t> u32;
constexpr hn::ScalableTag<std::int32_t> i32;
constexpr hn::ScalableTag<float> f32;
using Words = hn::Vec<decltype(u32)>;
using Integers = hn::Vec<decltype(i32)>;
using Floats = hn::Vec<decltype(f32)>;
constexpr std::size_t word_lanes = hn::MaxLanes(u32);

// Minimax polynomials, highest power first.
/// −2 log(1 + f) / f for 1 + f in [√½, √2], to a relative 2e-7.
constexpr std::array log_terms{0.202137679F, -0.324451506F, 0.345016629F, -0.39800331F,
                               0.499398172F, -0.666701198F, 1.00000727F,  -1.99999988F};
/// sin(πt/2) / t and cos(πt/2) for t in [−1, 1], in powers of t², to 5e-8.
constexpr std::array sin_terms{0.000151678527F, -0.00467415759F, 0.0796899274F, -0.645963788F,
                               1.57079637F};
constexpr std::array cos_terms{0.000858190644F, -0.0208106283F, 0.253650755F, -1.23369825F,
                               0.99999994F};

/// xoshiro128++ of Blackman and Vigna, one in each lane, held in registers.
struct Generator {
  HWY_INLINE explicit Generator(const std::uint32_t* state)
      : s0(hn::Load(u32, state)),
        s1(hn::Load(u32, state + tile_width)),
        s2(hn::Load(u32, state + 2 * tile_width)),
        s3(hn::Load(u32, state + 3 * tile_width)) {}

  HWY_INLINE void save(std::uint32_t* state) const {
    hn::Store(s0, u32, state);
    hn::Store(s1, u32, state + tile_width);
    hn::Store(s2, u32, state + 2 * tile_width);
    hn::Store(s3, u32, state + 3 * tile_width);
  }

  /// The next word, read as signed.
  HWY_INLINE Integers next() {
    const Words word = hn::Add(hn::RotateRight<32 - 7>(hn::Add(s0, s3)), s0);
    const Words shifted = hn::ShiftLeft<9>(s1);
    s3 = hn::Xor(s3, s1);
    s1 = hn::Xor3(s1, s2, s0);
    s2 = hn::Xor3(s2, s0, shifted);
    s0 = hn::Xor(s0, s3);
    s3 = hn::RotateRight<32 - 11>(s3);
    return hn::BitCast(i32, word);
  }

  Words s0, s1, s2, s3;
};

/// ab + c with one rounding, which Highway's MulAdd promises only where the hardware has it.
HWY_INLINE Floats fused(Floats a, Floats b, Floats c) {
#if HWY_NATIVE_FMA
  return hn::MulAdd(a, b, c);
#else
  std::array<std::array<float, word_lanes>, 3> parts{};
  hn::StoreU(a, f32, parts[0].data());
  hn::StoreU(b, f32, parts[1].data());
  hn::StoreU(c, f32, parts[2].data());
  for (std::size_t i = 0; i < word_lanes; ++i) {
    parts[0][i] = std::fma(parts[0][i], parts[1][i], parts[2][i]);
  }
  return hn::LoadU(f32, parts[0].data());
#endif
}

template <std::size_t size>
HWY_INLINE Floats polynomial(const std::array<float, size>& terms, Floats x) {
  Floats sum = hn::Set(f32, terms[0]);
#pragma GCC unroll 8
  for (std::size_t i = 1; i < size; ++i) {
    sum = fused(sum, x, hn::Set(f32, terms[i]));
  }
  return sum;
}

HWY_INLINE Integers masked(Integers bits, std::int32_t mask) {
  return hn::And(bits, hn::Set(i32, mask));
}

/// ±(k + ½), where k is the low 31 bits of `high` and then the low 9 of `low`.
HWY_INLINE Floats signed_level(Integers high, Integers low) {
  const Floats level = fused(hn::ConvertTo(f32, masked(high, 0x7fffffff)), hn::Set(f32, 512),
                             hn::Add(hn::ConvertTo(f32, masked(low, 511)), hn::Set(f32, 0.5F)));
  return hn::CopySign(level, hn::BitCast(f32, high));
}

/// −2 log u, for u = |level| / 2⁴⁰.
HWY_INLINE Floats squared_radius(Floats level) {
  constexpr int mantissa_bits = 23;
  constexpr std::int32_t root_half = 0x3f3504f3;
  // u = (1 + f) 2^exponent.
  const Integers bits =
      hn::Sub(hn::BitCast(i32, hn::Abs(level)), hn::Set(i32, root_half + (40 << mantissa_bits)));
  const Floats exponent = hn::ConvertTo(f32, hn::ShiftRight<mantissa_bits>(bits));
  const Integers mantissa =
      hn::Add(masked(bits, (1 << mantissa_bits) - 1), hn::Set(i32, root_half));
  const Floats f = hn::Sub(hn::BitCast(f32, mantissa), hn::Set(f32, 1));
  return fused(f, polynomial(log_terms, f),
               hn::Mul(exponent, hn::Set(f32, -2 * std::numbers::ln2_v<float>)));
}

/// Stores a vector of 32-bit numbers as doubles.
template <class Narrow>
HWY_INLINE void widen(Narrow values, double* out) {
  using Lane = hn::TFromV<Narrow>;
  HWY_ALIGN std::array<Lane, word_lanes> narrow;  // NOLINT(*-member-init)
  hn::Store(values, hn::DFromV<Narrow>(), narrow.data());
#pragma GCC unroll 2
  for (std::size_t i = 0; i < word_lanes; i += lanes) {
    hn::Store(hn::PromoteTo(f64, hn::Load(hn::Rebind<Lane, DoubleTag>(), &narrow[i])), f64,
              out + i);
  }
}

constexpr std::size_t batch_pairs = 8;

/// The transform of Box and Muller. Of two words, 40 bits give the radius, 23 an angle in the
/// right half-plane, and one the choice of half-plane. It is made in short passes because the
/// processor overlaps their iterations, and not those of one long dependent loop.
HWY_INLINE void gaussian_pairs(std::uint32_t* generators, double* slots, std::size_t pairs) {
  HWY_ALIGN std::array<float, batch_pairs * tile_width> radii;
  HWY_ALIGN std::array<float, batch_pairs * tile_width> angles;
  const std::size_t size = pairs * tile_width;
  const auto draw = [&](Generator& generator, std::size_t i) HWY_ATTR {
    const Integers first = generator.next();
    const Integers second = generator.next();
    const Integers angle = hn::Or(masked(second, ~511), hn::Set(i32, 256));
    hn::Store(signed_level(first, second), f32, &radii[i]);
    hn::Store(hn::Mul(hn::ConvertTo(f32, angle), hn::Set(f32, 0x1p-31F)), f32, &angles[i]);
  };
  for (std::size_t lane = 0; lane < tile_width; lane += 2 * word_lanes) {
    Generator left(generators + lane);
    Generator right(generators + lane + word_lanes);
    for (std::size_t i = lane; i < size; i += tile_width) {
      draw(left, i);
      draw(right, i + word_lanes);
    }
    left.save(generators + lane);
    right.save(generators + lane + word_lanes);
  }
  for (std::size_t i = 0; i < size; i += word_lanes) {
    const Floats level = hn::Load(f32, &radii[i]);
    hn::Store(hn::CopySign(hn::Sqrt(squared_radius(level)), level), f32, &radii[i]);
  }
  for (std::size_t i = 0; i < size; i += word_lanes) {
    const Floats radius = hn::Load(f32, &radii[i]);
    const Floats t = hn::Load(f32, &angles[i]);
    const Floats square = hn::Mul(t, t);
    double* out = slots + 2 * i - i % tile_width;
    widen(hn::Mul(radius, polynomial(cos_terms, square)), out);
    widen(hn::Mul(hn::Mul(radius, t), polynomial(sin_terms, square)), out + tile_width);
  }
}

inline void gaussians(std::uint32_t* generators, double* slots, std::size_t count) {
  const std::size_t pairs = (count + 1) / 2;
  for (std::size_t done = 0; done < pairs; done += batch_pairs) {
    gaussian_pairs(generators, slots + 2 * done * tile_width, std::min(batch_pairs, pairs - done));
  }
}

/// The midpoints of 2³² equal parts of (0, 1).
inline void uniforms(std::uint32_t* generators, double* slots, std::size_t count) {
  const std::size_t size = count * tile_width;
  for (std::size_t lane = 0; lane < tile_width && size > 0; lane += word_lanes) {
    Generator generator(generators + lane);
    for (std::size_t i = lane; i < size; i += tile_width) {
      widen(generator.next(), slots + i);
    }
    generator.save(generators + lane);
  }
  for (std::size_t i = 0; i < size; i += lanes) {
    const Doubles word = hn::Load(f64, slots + i);
    hn::Store(hn::MulAdd(word, hn::Set(f64, 0x1p-32), hn::Set(f64, 0.5 + 0x1p-33)), f64, slots + i);
  }
}

}  // namespace sgdcheck::ensemble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
