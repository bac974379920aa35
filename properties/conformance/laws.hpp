#pragma once

#include <memory>
#include <string>
#include <vector>

#include <sgdcheck/engine/evidence/verify.hpp>
#include <sgdcheck/properties/conformance/black_box.hpp>

namespace sgdcheck::conformance {

/// The laws that apply to an optimizer's declaration, bound to that optimizer. It must outlive
/// this.
class Laws {
 public:
  explicit Laws(BlackBox& optimizer);

  /// The ids of the laws for a declaration, such as `optimizer/gain`, cheapest first.
  static std::vector<std::string> ids(const Declaration& declaration);
  /// In the order of `ids`.
  const std::vector<Claim>& claims() const;

  /// Judges one of `claims()`; one at a time. A failure's note is its diagnosis. Throws
  /// Unreachable.
  Result verify(const Claim& law, const Settings& settings);
  /// The convention that the optimizer follows, such as "step outside: b = beta*b + g; x -= eta*b",
  /// or that it follows none. Throws Unreachable.
  std::string convention();

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace sgdcheck::conformance
