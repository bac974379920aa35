#include <sgdcheck/optimizers/minima/search/describe.hpp>

#include <algorithm>
#include <functional>

#include <sgdcheck/optimizers/minima/box.hpp>
#include <sgdcheck/optimizers/minima/search/curvature.hpp>
#include <sgdcheck/optimizers/minima/search/standard_errors.hpp>
#include <sgdcheck/optimizers/rules.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck::minima {
namespace {

using Modes = std::vector<Mode>;
using EntryFormula = std::function<double(double s, double lambda_i, double lambda_j)>;

// Applies a formula of clt_covariances.hpp to S in the eigenbasis of A.
Square covariance_by(const EntryFormula& formula, const Square& noise, const Modes& modes) {
  const std::size_t d = modes.size();
  Square result(d * d);
  for (const Mode& left : modes) {
    const Point pushed = times(noise, left.direction);
    Point row(d);
    for (const Mode& right : modes) {
      const double entry = formula(inner(pushed, right.direction), left.value, right.value);
      row = moved(std::move(row), entry, right.direction);
    }
    for (std::size_t entry = 0; entry < d * d; ++entry) {
      result[entry] += left.direction[entry / d] * row[entry % d];
    }
  }
  return result;
}

EntryFormula chain_formula(const Run& run) {
  return [run](double s, double lambda_i, double lambda_j) {
    if (run.method == Method::sgd) {
      return theory::sgd_covariance(s, lambda_i, lambda_j);
    }
    return run.method == Method::momentum
               ? theory::momentum_covariance(s, lambda_i, lambda_j, run.momentum)
               : theory::divergent_covariance(s, lambda_i, lambda_j, run.momentum);
  };
}

// How far a move by `direction` goes, in half-widths of the box.
double scaled_length(const Model& model, Point direction) {
  for (std::size_t j = 0; j < direction.size(); ++j) {
    direction[j] /= unit_of(model.variables[j]);
  }
  return length(direction);
}

// A chain has arrived if it is within five predicted deviations along every eigenvector.
void observe(Minimum& minimum, const Square& predicted, const Modes& modes, const Samples& chains,
             const Model& model, double eta) {
  const std::size_t d = modes.size();
  Point limits;
  for (const auto& [value, v] : modes) {
    const double variance = std::max(0.0, eta * inner(v, times(predicted, v)));
    limits.push_back(std::max(5 * std::sqrt(variance), 1e-6 / scaled_length(model, v)));
  }
  Point sum(d);
  Square products(d * d);
  for (std::size_t chain = 0; chain < chains.size(); ++chain) {
    const Point offset = moved(sample_at(chains, chain), -1, minimum.point);
    const auto is_near = [&](const Mode& mode, double limit) {
      return std::abs(inner(offset, mode.direction)) <= limit;
    };
    if (std::ranges::equal(modes, limits, is_near)) {
      ++minimum.arrived;
      sum = moved(std::move(sum), 1, offset);
      for (std::size_t entry = 0; entry < d * d; ++entry) {
        products[entry] += offset[entry / d] * offset[entry % d];
      }
    }
  }
  if (minimum.arrived >= std::max<std::size_t>(30, 2 * d)) {
    const auto n = static_cast<double>(minimum.arrived);
    for (std::size_t entry = 0; entry < d * d; ++entry) {
      products[entry] = (products[entry] - sum[entry / d] * sum[entry % d] / n) / ((n - 1) * eta);
    }
    minimum.observed_covariance = std::move(products);
  }
}

double trace_of(const Square& matrix, std::size_t d) {
  double sum = 0;
  for (std::size_t j = 0; j < d; ++j) {
    sum += matrix[j * d + j];
  }
  return sum;
}

// The least σ with E‖D‖² ≤ σ(f − f*) near the minimum (Kassing and Kruse, Definition 1.2). Both
// sides are quadratic forms there, so it is an eigenvalue. Empty if the noise does not vanish.
std::optional<double> local_sigma(const Minimum& minimum, const Modes& across, const Model& model,
                                  const ExpectedLoss& loss) {
  if (model.noise.empty() && !model.data) {
    return 0;
  }
  const std::size_t d = minimum.point.size();
  const std::size_t k = across.size();
  // Each probe raises the risk by height²/2.
  double height = HUGE_VAL;
  for (const auto& [value, v] : across) {
    height = std::min(height, 1e-6 * std::sqrt(value) / scaled_length(model, v));
  }
  std::vector<Point> probes;
  Point diagonal = minimum.point;
  for (const auto& [value, v] : across) {
    probes.push_back(moved(Point(d), height / std::sqrt(value), v));
    diagonal = moved(diagonal, 1, probes.back());
  }
  const auto noise_at = [&](const Point& x) { return trace_of(loss.gradient_noise(x), d); };
  const bool is_affordable = static_cast<double>(k * k * d) * loss.cost() < 4e10;
  if (!is_affordable || !(trace_of(minimum.noise_covariance, d) <= 1e-4 * noise_at(diagonal))) {
    return std::nullopt;
  }
  Square form(k * k);
  for (std::size_t i = 0; i < k; ++i) {
    const Point x = moved(minimum.point, 1, probes[i]);
    form[i * k + i] = noise_at(x);
    for (std::size_t j = 0; j < i; ++j) {
      form[i * k + j] = form[j * k + i] =
          (noise_at(moved(x, 1, probes[j])) - form[i * k + i] - form[j * k + j]) / 2;
    }
  }
  if (!all_finite(form)) {
    return std::nullopt;
  }
  return 2 * modes_of(form).back().value / (height * height);
}

bool is_outside_box(const Point& point, const Model& model) {
  return !std::ranges::equal(point, model.variables, [](double x, const Variable& variable) {
    const double slack = 1e-9 * unit_of(variable);
    return variable.low - slack <= x && x <= variable.high + slack;
  });
}

}  // namespace

void describe(Minimum& minimum, bool is_curved, const Samples& chains, const Model& model,
              const ExpectedLoss& loss, const Run& run) {
  const std::size_t d = minimum.point.size();
  minimum.is_outside_box = is_outside_box(minimum.point, model);
  minimum.noise_covariance = loss.gradient_noise(minimum.point);
  Curvature curvature = curvatures_at(loss, {minimum.point}, Point(d, 1)).front();
  minimum.is_smooth = minimum.is_smooth && !curvature.modes.empty();
  if (model.data) {
    minimum.standard_errors.note =
        "Standard errors need a minimum that is smooth, isolated and curved in every direction.";
  }
  if (!minimum.is_smooth) {
    return;
  }
  minimum.hessian = std::move(curvature.hessian);
  if (minimum.flat_directions == d) {
    return;
  }
  Modes& modes = curvature.modes;
  modes.erase(modes.begin(), modes.begin() + static_cast<std::ptrdiff_t>(minimum.flat_directions));
  minimum.mu = is_curved ? modes.front().value : 0;
  minimum.L = modes.back().value;
  if (minimum.mu <= 0) {
    return;
  }
  if (const auto sigma = local_sigma(minimum, modes, model, loss)) {
    minimum.vanishing_noise = {.sigma = *sigma,
                               .gamma_max = theory::max_step(minimum.mu, minimum.L, *sigma),
                               .gamma_star = theory::best_step(minimum.mu, minimum.L, *sigma)};
  }
  if (minimum.flat_directions > 0) {
    return;
  }
  const Square predicted = covariance_by(chain_formula(run), minimum.noise_covariance, modes);
  if (0.5 < run.decay && run.decay < 1) {
    minimum.chain_covariance = predicted;
  }
  observe(minimum, predicted, modes, chains, model,
          rules::step_size(run.step_size, run.decay, static_cast<double>(run.steps)));
  if (model.data) {
    minimum.standard_errors = standard_errors(loss, minimum.point, modes);
  }
}

}  // namespace sgdcheck::minima
