#include <sgdcheck/optimizers/ensemble/kernel.hpp>

// NOLINTBEGIN(*-macro-usage): Highway is configured by macros.
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_NEON | HWY_EMU128 | HWY_SCALAR))
#define HWY_TARGET_INCLUDE "sgdcheck/optimizers/ensemble/kernel.cpp"
// NOLINTEND(*-macro-usage)
#include <hwy/foreach_target.h>

#include <sgdcheck/optimizers/ensemble/draws-inl.hpp>
#include <sgdcheck/optimizers/ensemble/handlers-inl.hpp>
#include <sgdcheck/optimizers/ensemble/indices-inl.hpp>

namespace sgdcheck::ensemble::HWY_NAMESPACE {

static Kernel kernel(std::string_view name) {
  constexpr bool is_avx = HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3;
  return {name, tile_width, is_avx ? lanes : 0, &handler, &gaussians, &uniforms, &indices};
}

}  // namespace sgdcheck::ensemble::HWY_NAMESPACE

#if HWY_ONCE
namespace sgdcheck::ensemble {

const std::vector<Kernel>& kernels() {
  static const std::vector<Kernel> supported = [] {
    std::vector<Kernel> found;
    const auto add = [&found](std::int64_t target, std::string_view name,
                              Kernel (*make)(std::string_view)) {
      if ((hwy::SupportedTargets() & target) != 0 && make != nullptr) {
        found.push_back(make(name));
      }
    };
    add(HWY_AVX3, "avx512", HWY_CHOOSE_AVX3(kernel));
    add(HWY_AVX2, "avx2", HWY_CHOOSE_AVX2(kernel));
    found.push_back(HWY_STATIC_DISPATCH(kernel)("portable"));
    return found;
  }();
  return supported;
}

}  // namespace sgdcheck::ensemble
#endif
