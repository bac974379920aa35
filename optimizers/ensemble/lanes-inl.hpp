// Included once for each instruction set, hence the toggling guard that Highway prescribes.
#if defined(SGDCHECK_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SGDCHECK_LANES_INL
#undef SGDCHECK_LANES_INL
#else
#define SGDCHECK_LANES_INL
#endif

#include <cstddef>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sgdcheck::ensemble::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using DoubleTag = hn::ScalableTag<double>;
using Doubles = hn::Vec<DoubleTag>;
constexpr DoubleTag f64;

constexpr std::size_t lanes = hn::MaxLanes(f64);
/// Eight independent vectors keep the processor's arithmetic units busy.
constexpr std::size_t tile_width = 8 * lanes;

}  // namespace sgdcheck::ensemble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
