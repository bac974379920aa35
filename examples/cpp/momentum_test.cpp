// Gates a class with the optimizer laws.
#include "momentum.hpp"

#include <optional>

#include <sgdcheck/testing/gtest.hpp>

namespace {

using namespace sgdcheck::conformance;

class MomentumAdapter : public BlackBox {
 public:
  Declaration declaration() const override { return {.method = Method::momentum}; }

  std::vector<double> start(const Hyperparameters& settings, std::span<const double> x) override {
    optimizer_.emplace(settings.step_size, settings.decay, settings.momentum);
    x_.assign(x.begin(), x.end());
    return x_;
  }

  std::vector<double> step(std::span<const double> gradient) override {
    optimizer_->update(x_, gradient);
    return x_;
  }

 private:
  std::optional<Momentum> optimizer_;
  std::vector<double> x_;
};

const sgdcheck::gtest::LawTests<MomentumAdapter> laws("Momentum");

}  // namespace
