#include <sgdcheck/engine/numbers/minimise.hpp>

#include <boost/math/tools/minima.hpp>
#include <boost/multiprecision/mpfr.hpp>

#include <sgdcheck/engine/numbers/representation.hpp>

namespace sgdcheck {

Real minimise(const std::function<Real(const Real&)>& function, const Real& low, const Real& high) {
  // A fixed precision, because the variable one is a global in Boost 1.74.
  using Float = mp::number<mp::mpfr_float_backend<300, mp::allocate_stack>, mp::et_off>;
  // On [0, 1], because Boost's tolerance has an absolute part.
  const auto point = [&](const Float& t) {
    Ball ball;
    arf_set_mpfr(arb_midref(ball.arb), t.backend().data());
    return low + (high - low) * Representation::make(std::move(ball));
  };
  const auto value = [&](const Float& t) {
    Float result;
    arf_get_mpfr(result.backend().data(), arb_midref(Representation::ball(function(point(t))).arb),
                 MPFR_RNDN);
    return result;
  };
  return point(boost::math::tools::brent_find_minima(value, Float(0), Float(1), 64).first);
}

}  // namespace sgdcheck
