#pragma once

#include <sgdcheck/cli/protocol/channel.hpp>
#include <sgdcheck/properties/conformance/black_box.hpp>

namespace sgdcheck::cli {

/// A user's program that speaks the protocol of docs/gating-an-optimizer.md. Every call throws
/// Unreachable if the program breaks it.
class ProgramOptimizer : public conformance::BlackBox {
 public:
  /// Starts the program and reads its declaration.
  ProgramOptimizer(const std::vector<std::string>& command, double timeout_seconds);

  conformance::Declaration declaration() const override { return declaration_; }
  std::vector<double> start(const conformance::Hyperparameters& settings,
                            std::span<const double> x) override;
  std::vector<double> step(std::span<const double> gradient) override;
  std::vector<double> reload() override;
  /// Ends the program's input and waits for a clean exit.
  void finish() { channel_.finish(); }

 private:
  std::vector<double> ask(const std::string& stage, const std::string& request,
                          std::span<const double> values);

  Channel channel_;
  conformance::Declaration declaration_;
  std::size_t size_ = 0;
  std::size_t steps_ = 0;
  std::vector<double> answer_;  // Only grows: filling a new one is slow in this unoptimised layer.
};

}  // namespace sgdcheck::cli
