#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include <sgdcheck/optimizers/ensemble/average.hpp>
#include <sgdcheck/optimizers/minima/noise_grid.hpp>
#include <sgdcheck/optimizers/minima/traced_loss.hpp>

namespace sgdcheck::minima {

/// Made at its first use, from any thread.
template <class T>
class Lazy {
 public:
  explicit Lazy(std::function<T()> make) : make_(std::move(make)) {}

  const T& operator*() const {
    std::call_once(once_, [this] { value_ = std::make_unique<const T>(make_()); });
    return *value_;
  }

 private:
  std::function<T()> make_;
  mutable std::once_flag once_;
  mutable std::unique_ptr<const T> value_;
};

/// What all subsets of the rows share. Each average takes a point, the noise and a row, and gives
/// the loss and then the gradient or a lower triangle, row after row.
struct CompiledLoss {
  CompiledLoss(const Model& model, std::size_t rows)
      : loss(model),
        mean_grid(grid_for(model.noise, {loss.value}, 1, rows)),
        slopes({loss.x, loss.noise, loss.columns}, joined({loss.value}, loss.slope)),
        product_grid(
            [this, noise = model.noise, rows] { return grid_for(noise, loss.slope, 2, rows); }) {}

  NoiseGrid grid_for(const std::vector<NoiseVariable>& noise, const Vector& terms,
                     std::size_t factors, std::size_t rows) const {
    return noise_grid(noise, Tape(joined(joined(loss.noise, loss.x), loss.columns), terms), factors,
                      rows);
  }

  ensemble::Average compile_hessians() const {
    Vector terms{loss.value};
    for (std::size_t i = 0; i < loss.x.size(); ++i) {
      terms = joined(std::move(terms), gradient(loss.slope[i], slice(loss.x, 0, i + 1)));
    }
    return {{loss.x, loss.noise, loss.columns}, terms};
  }

  /// Its point is x and then the mean gradient, about which the products are taken.
  ensemble::Average compile_products() const {
    const Vector mean = variables("mean", loss.x.size());
    const Vector error = loss.slope - mean;
    Vector terms{loss.value};
    for (std::size_t i = 0; i < error.size(); ++i) {
      terms = joined(std::move(terms), error[i] * slice(error, 0, i + 1));
    }
    return {{joined(loss.x, mean), loss.noise, loss.columns}, terms};
  }

  TracedLoss loss;
  NoiseGrid mean_grid;
  ensemble::Average slopes;
  Lazy<NoiseGrid> product_grid;
  Lazy<ensemble::Average> hessians{[this] { return compile_hessians(); }};
  Lazy<ensemble::Average> products{[this] { return compile_products(); }};
};

}  // namespace sgdcheck::minima
