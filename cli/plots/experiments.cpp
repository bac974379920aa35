#include <sgdcheck/cli/plots/experiments.hpp>

#include <fmt/format.h>

#include <cmath>

#include <sgdcheck/cli/plots/end_points.hpp>

namespace sgdcheck::cli {
namespace {

PlanePoint plane_point(const Vector& x) { return {x[0].to_double(), x[1].to_double()}; }

Plot ratios_at(std::size_t minimum, const Table1& table) {
  PlanePoints low;
  PlanePoints high;
  PlanePoints limits;
  PlanePoints theirs;
  PlanePoints ours;
  for (const Table1::Line& line : table.lines) {
    if (line.published.minimum == minimum) {
      const double beta = line.published.beta.to_double();
      low.push_back({beta, line.published.band.low});
      high.push_back({beta, line.published.band.high});
      limits.push_back({beta, line.published.limit.to_double()});
      theirs.push_back({beta, line.published.value.to_double()});
      ours.push_back({beta, line.ratio});
    }
  }
  return {fmt::format("At the minimum ({:.3f})",
                      fmt::join(plane_point(himmelblau().minima[minimum]), ", ")),
          "The largest entrywise ratio of the covariances of momentum SGD and SGD. Under the limit "
          "law, 95% of experiments of this size fall in the band, which is computed at the five "
          "values of β.",
          Axis{"momentum β", Interval{0, 1}},
          Axis{"ratio of covariances", std::nullopt, true},
          {{"95% band", Mark::band, Ink::grey, between(low, high)},
           {"1/(1 − β)", Mark::dashes, Ink::black, limits},
           {"ours", Mark::markers, Ink::blue, ours},
           {"published", Mark::crosses, Ink::orange, theirs}}};
}

}  // namespace

Plots experiment_plots(const Figure1& figure) {
  const Interval side{-5, 5};
  const std::vector<double> levels{5, 20, 50, 100, 150, 250, 400};
  const auto loss = [](const PlanePoint& p) {
    return himmelblau().F()({Real::floating(p[0]), Real::floating(p[1])}).to_double();
  };
  Series lines{"contours of the loss", Mark::thin_line, Ink::grey};
  for (const auto& [from, to] : contours(loss, levels, side, 80)) {
    lines.points.insert(lines.points.end(), {from, to, {NAN, NAN}});
  }
  Series minima{"minima", Mark::crosses, Ink::black};
  for (const Vector& a : himmelblau().minima) {
    minima.points.push_back(plane_point(a));
  }
  Series means{"cluster means", Mark::markers, Ink::orange};
  for (const Cluster& cluster : figure.clustering.clusters) {
    means.points.push_back(plane_point(cluster.mean));
  }
  const auto plot = [&](const Figure1::Panel& panel) {
    return Plot{
        fmt::format("After {} steps", panel.steps),
        fmt::format("{} of {} chains are within {} of a minimum of Himmelblau's function. "
                    "Contours at {}.",
                    panel.arrived, panel.ends.size(), Figure1::radius, fmt::join(levels, ", ")),
        Axis{"x", side},
        Axis{"y", side},
        {lines,
         {"end points", Mark::points, Ink::blue, plane_points(panel.ends, panel.ends.size())},
         minima}};
  };
  Plots plots{plot(figure.left), plot(figure.right)};
  plots.front().caption += " Most are hidden under the crosses.";
  plots.back().series.push_back(means);
  return plots;
}

Plots experiment_plots(const Table1& table) {
  Plots plots;
  for (std::size_t i = 0; i < himmelblau().minima.size(); ++i) {
    plots.push_back(ratios_at(i, table));
  }
  return plots;
}

}  // namespace sgdcheck::cli
