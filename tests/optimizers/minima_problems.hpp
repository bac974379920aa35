#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include <gtest/gtest.h>

#include <sgdcheck/optimizers/minima/findings.hpp>

// Problems whose minima are known.
namespace sgdcheck::minima::problems {

using Points = std::vector<std::vector<double>>;
using Loss = std::function<Real(const Vector&)>;

inline Model on_cube(std::size_t dimension, double low, double high, Loss loss,
                     std::size_t normals = 0) {
  return {.variables = std::vector<Variable>(dimension, {"x", low, high}),
          .noise = std::vector<NoiseVariable>(normals),
          .loss = std::move(loss)};
}

/// The columns t, evenly spaced on [0, 4), and y(t).
inline std::shared_ptr<const Samples> curve(std::size_t rows,
                                            const std::function<double(double)>& y) {
  auto data = std::make_shared<Samples>(2, rows);
  for (std::size_t i = 0; i < rows; ++i) {
    const double t = 4.0 * static_cast<double>(i) / static_cast<double>(rows);
    data->coordinate(0)[i] = t;
    data->coordinate(1)[i] = y(t);
  }
  return data;
}

inline Findings search(const Model& model, std::uint64_t seed = 1, const RunRequest& request = {}) {
  return find_minima(model, choose_run(model, request, seed), {.seed = seed});
}

inline testing::AssertionResult are_exactly(const Findings& findings, const Points& known,
                                            double tolerance = 1e-6) {
  const auto is_found = [&](const std::vector<double>& point) {
    return std::ranges::any_of(findings.minima, [&](const Minimum& minimum) {
      return std::ranges::equal(minimum.point, point,
                                [&](double a, double b) { return std::abs(a - b) <= tolerance; });
    });
  };
  if (findings.minima.size() == known.size() && std::ranges::all_of(known, is_found)) {
    return testing::AssertionSuccess();
  }
  auto failure = testing::AssertionFailure() << "found " << findings.minima.size();
  for (const Minimum& minimum : findings.minima) {
    failure << "\n"
            << testing::PrintToString(minimum.point) << " with risk " << minimum.risk
            << " and flat directions " << minimum.flat_directions;
  }
  return failure << "\n" << testing::PrintToString(findings.notes);
}

struct Known {
  std::string name;
  Model model;
  Points minima;
};

inline Known himmelblau() {
  const Loss loss = [](const Vector& v) {
    return square(square(v[0]) + v[1] - 11) + square(v[0] + square(v[1]) - 7) +
           v[2] * (square(v[0]) + square(v[1]));
  };
  return {
      "himmelblau",
      on_cube(2, -4, 4, loss, 1),
      {{3, 2}, {-2.80511809, 3.13131252}, {-3.77931025, -3.28318599}, {3.58442834, -1.84812653}}};
}

inline Known four_wells() {
  const Loss loss = [](const Vector& v) {
    const auto well = [](const Real& u) {
      return square(u) / 2 + u - ratio(3, 2) * log(1 + square(u)) - atan(u) + 2;
    };
    return well((3 * v[0] + 4 * v[1]) / 5) + 2 * well((3 * v[1] - 4 * v[0]) / 5) +
           (v[2] * v[0] + v[3] * v[1]) / 2 + v[4] * (square(v[0]) + square(v[1])) / 8;
  };
  return {
      "four_wells", on_cube(2, -4, 4, loss, 3), {{0.4, -2.8}, {-2, -1}, {2.2, -0.4}, {-0.2, 1.4}}};
}

inline Known bowl() {
  const Loss loss = [](const Vector& v) {
    return square(v[0] - 1) / 2 + square(v[1] + 2) + v[2] * v[0] + 2 * v[3] * v[1];
  };
  return {"bowl", on_cube(2, -4, 4, loss, 2), {{1, -2}}};
}

inline Known nine_wells() {
  const Loss loss = [](const Vector& v) {
    return square(v[0] * (square(v[0]) - 1)) + square(v[1] * (square(v[1]) - 4)) + v[2] * v[0];
  };
  return {"nine_wells",
          on_cube(2, -3, 3, loss, 1),
          {{-1, -2}, {-1, 0}, {-1, 2}, {0, -2}, {0, 0}, {0, 2}, {1, -2}, {1, 0}, {1, 2}}};
}

inline Known two_exponentials(std::size_t rows = 40) {
  Model model = on_cube(4, 0, 4, [](const Vector& v) {
    return square(v[0] * exp(-v[1] * v[4]) + v[2] * exp(-v[3] * v[4]) - v[5]);
  });
  model.data = curve(rows, [](double t) { return 2 * std::exp(-0.5 * t) + std::exp(-3 * t); });
  model.batch = 8;
  return {"two_exponentials", model, {{2, 0.5, 1, 3}, {1, 3, 2, 0.5}}};
}

/// Its condition number is 10^16.
inline Known badly_scaled() {
  const Loss loss = [](const Vector& v) {
    return square(square(10'000 * v[0]) - 1) + square(square(v[1] / 10'000) - 1);
  };
  return {"badly_scaled",
          {.variables = {{"x", -1, 1}, {"y", -3e4, 3e4}}, .loss = loss},
          {{1e-4, 1e4}, {-1e-4, 1e4}, {1e-4, -1e4}, {-1e-4, -1e4}}};
}

inline std::vector<Known> all() {
  return {himmelblau(), four_wells(), bowl(), nine_wells(), two_exponentials(), badly_scaled()};
}

}  // namespace sgdcheck::minima::problems
