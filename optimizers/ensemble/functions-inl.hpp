// Included once for each instruction set, hence the toggling guard that Highway prescribes.
#if defined(SGDCHECK_FUNCTIONS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SGDCHECK_FUNCTIONS_INL
#undef SGDCHECK_FUNCTIONS_INL
#else
#define SGDCHECK_FUNCTIONS_INL
#endif

#include <array>
#include <cmath>
#include <limits>

#include <hwy/contrib/math/math-inl.h>

#include <sgdcheck/engine/numbers/real.hpp>
#include <sgdcheck/optimizers/ensemble/exponential-inl.hpp>
#include <sgdcheck/optimizers/ensemble/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace sgdcheck::ensemble::HWY_NAMESPACE {

using Mask = hn::Mask<DoubleTag>;

// The ranges in which the vector functions are valid.
constexpr double largest_exponent = 706;
constexpr double largest_angle = 39000;
constexpr double largest = std::numeric_limits<double>::max();
constexpr double smallest = std::numeric_limits<double>::min();

HWY_INLINE Mask at_most(Doubles a, double bound) { return hn::Le(hn::Abs(a), hn::Set(f64, bound)); }

HWY_INLINE Mask has_logarithm(Doubles a) {
  return hn::And(hn::Ge(a, hn::Set(f64, smallest)), hn::Le(a, hn::Set(f64, largest)));
}

HWY_INLINE Doubles unless_nan(Doubles a, Doubles b, Doubles result) {
  return hn::IfThenElse(hn::Or(hn::IsNaN(a), hn::IsNaN(b)), hn::Add(a, b), result);
}

inline double by_standard_library(Op op, double a, double b) {
  switch (op) {
    case Op::exp:
      return std::exp(a);
    case Op::log:
      return std::log(a);
    case Op::sin:
      return std::sin(a);
    case Op::cos:
      return std::cos(a);
    case Op::tanh:
      return std::tanh(a);
    case Op::atan:
      return std::atan(a);
    default:
      return std::pow(a, b);
  }
}

/// `fast` where it is valid and the standard library's value elsewhere. The choice is made lane by
/// lane, so that no chain depends on its neighbours.
HWY_INLINE Doubles patched(Op op, Mask valid, Doubles fast, Doubles a, Doubles b) {
  if (HWY_LIKELY(hn::AllTrue(f64, valid))) {
    return fast;
  }
  std::array<double, lanes> first{};
  std::array<double, lanes> second{};
  hn::StoreU(a, f64, first.data());
  hn::StoreU(b, f64, second.data());
  for (std::size_t i = 0; i < lanes; ++i) {
    first[i] = by_standard_library(op, first[i], second[i]);
  }
  return hn::IfThenElse(valid, fast, hn::LoadU(f64, first.data()));
}

template <Op op>
HWY_INLINE Doubles function_of(Doubles a, Doubles b, Doubles c, Doubles d) {
  if constexpr (op == Op::abs) {
    return hn::Abs(a);
  } else if constexpr (op == Op::sqrt) {
    return hn::Sqrt(a);
  } else if constexpr (op == Op::exp) {
    return patched(op, at_most(a, largest_exponent), exponential(a), a, a);
  } else if constexpr (op == Op::log) {
    return patched(op, has_logarithm(a), hn::Log(f64, a), a, a);
  } else if constexpr (op == Op::sin) {
    return patched(op, at_most(a, largest_angle), hn::Sin(f64, a), a, a);
  } else if constexpr (op == Op::cos) {
    return patched(op, at_most(a, largest_angle), hn::Cos(f64, a), a, a);
  } else if constexpr (op == Op::tanh) {
    return patched(op, at_most(a, largest), hn::Tanh(f64, a), a, a);
  } else if constexpr (op == Op::atan) {
    return patched(op, at_most(a, largest), hn::Atan(f64, a), a, a);
  } else if constexpr (op == Op::power) {
    const Doubles exponent = hn::Mul(b, hn::Log(f64, a));
    const Mask valid = hn::And(has_logarithm(a), at_most(exponent, largest_exponent));
    return unless_nan(a, b, patched(op, valid, exponential(exponent), a, b));
  } else if constexpr (op == Op::min) {
    return unless_nan(a, b, hn::Min(a, b));
  } else if constexpr (op == Op::max) {
    return unless_nan(a, b, hn::Max(a, b));
  } else {
    static_assert(op == Op::if_less || op == Op::if_equal);
    return unless_nan(a, b, hn::IfThenElse(op == Op::if_less ? hn::Lt(a, b) : hn::Eq(a, b), c, d));
  }
}

/// Does nothing unless the whole slot is in range.
HWY_INLINE bool try_exponentiate(const double* slot, double* result) {
  std::array<Doubles, tile_width / lanes> values;  // NOLINT(*-member-init)
  Mask valid = hn::FirstN(f64, lanes);
#pragma GCC unroll 8
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = hn::Load(f64, slot + i * lanes);
    valid = hn::And(valid, at_most(values[i], largest_exponent));
  }
  if (HWY_UNLIKELY(!hn::AllTrue(f64, valid))) {
    return false;
  }
  exponentiate(values);
#pragma GCC unroll 8
  for (std::size_t i = 0; i < values.size(); ++i) {
    hn::Store(values[i], f64, result + i * lanes);
  }
  return true;
}

}  // namespace sgdcheck::ensemble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
