// Gates ensmallen's momentum SGD with the optimizer laws.
#include <sgdcheck/testing/gtest.hpp>

#if __has_include(<ensmallen.hpp>)

// Element-wise arithmetic needs no library to link.
#define ARMA_DONT_USE_WRAPPER
#include <ensmallen.hpp>
#include <optional>

namespace {

using namespace sgdcheck::conformance;

/// An objective of one term, whose gradient is the one that the laws supply.
struct GivenGradient {
  std::span<const double> values;

  std::size_t NumFunctions() const { return 1; }
  void Shuffle() {}
  double EvaluateWithGradient(const arma::mat&, std::size_t, arma::mat& gradient, std::size_t) {
    std::copy(values.begin(), values.end(), gradient.begin());
    return 0;
  }
};

class EnsmallenAdapter : public BlackBox {
 public:
  Declaration declaration() const override { return {.method = Method::momentum}; }

  std::vector<double> start(const Hyperparameters& settings, std::span<const double> x) override {
    // One step a call. By default, ensmallen would drop the velocity between calls.
    optimizer_.emplace(settings.step_size, /*batchSize=*/1, /*maxIterations=*/1, /*tolerance=*/-1,
                       /*shuffle=*/false, ens::MomentumUpdate(settings.momentum), ens::NoDecay(),
                       /*resetPolicy=*/false);
    settings_ = settings;
    steps_ = 0;
    x_ = arma::mat(x.data(), x.size(), 1);
    return {x_.begin(), x_.end()};
  }

  std::vector<double> step(std::span<const double> gradient) override {
    optimizer_->StepSize() = settings_.step_size * std::pow(++steps_, -settings_.decay);
    GivenGradient objective{gradient};
    optimizer_->Optimize(objective, x_);
    return {x_.begin(), x_.end()};
  }

 private:
  std::optional<ens::MomentumSGD> optimizer_;
  Hyperparameters settings_;
  int steps_ = 0;
  arma::mat x_;
};

const sgdcheck::gtest::LawTests<EnsmallenAdapter> laws("Ensmallen");

}  // namespace

#else

TEST(Ensmallen, IsInstalled) {
  GTEST_SKIP() << "ensmallen was not found: set SGDCHECK_OPTIMIZERS to its prefix and run cmake";
}

#endif
