#include <sgdcheck/engine/numbers/minimise.hpp>

#include <boost/math/tools/minima.hpp>

#include <sgdcheck/engine/numbers/representation.hpp>

namespace sgdcheck {

Real minimise(const std::function<Real(const Real&)>& function, const Real& low, const Real& high) {
  // On [0, 1], because Boost's tolerance has an absolute part.
  const auto point = [&](const Precise& t) {
    return low + (high - low) * Representation::make(PreciseBall{t, 0});
  };
  const auto value = [&](const Precise& t) -> Precise {
    return Representation::precise(function(point(t))).value;
  };
  return point(boost::math::tools::brent_find_minima(value, Precise(0), Precise(1), 64).first);
}

}  // namespace sgdcheck
