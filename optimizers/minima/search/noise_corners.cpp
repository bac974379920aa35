#include <sgdcheck/optimizers/minima/search/noise_corners.hpp>

namespace sgdcheck::minima {

void sharpen_noise_corners(const Model& model, const ExpectedLoss& loss,
                           std::vector<Checked>& minima) {
  constexpr std::size_t fewer = 8;
  const ExpectedLoss coarse = loss.on_fewer_nodes(loss.nodes() / fewer);
  if (!(coarse.blur() > loss.blur())) {
    return;
  }
  Landscape landscape(model, coarse);
  for (Checked& minimum : minima) {
    Site& site = minimum.site;
    const Descent rounder = descend(landscape, {landscape.scaled(site.point)}).front();
    if (rounder.fate == Fate::settled && has_sharpened(rounder.end.curvature, site.curvature)) {
      // Both the place and the risk are off in proportion to the blur.
      const double factor = loss.blur() / (coarse.blur() - loss.blur());
      site.point =
          moved(site.point, factor, moved(site.point, -1, landscape.unscaled(rounder.end.point)));
      site.risk += factor * (site.risk - rounder.end.risk);
      minimum.kink_width = loss.blur();
    }
  }
}

}  // namespace sgdcheck::minima
