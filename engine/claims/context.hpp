#pragma once

#include <any>
#include <concepts>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <sgdcheck/engine/numbers/real.hpp>

namespace sgdcheck {

/// A named formula on Real, as a claim gets it from the context.
struct RealFormula {
  std::string name;
  std::vector<std::string> parameters;
  std::function<Real(const Vector&)> evaluate;

  /// From a formula that is generic over its number type.
  template <class Generic>
  static RealFormula of(const Generic& formula) {
    return {std::string(formula.name),
            {formula.parameters.begin(), formula.parameters.end()},
            [formula](const Vector& arguments) { return formula.template at<Real>(arguments); }};
  }

  template <class... Arguments>
  Real operator()(const Arguments&... arguments) const {
    return evaluate({Real(arguments)...});
  }
};

/// The one way by which claims reach formulas, optimizers and noise: `use(piece)` gives the piece,
/// or a replacement for it. A piece is any copyable type with a `name`.
class Context {
 public:
  Context() = default;

  /// A context in which every piece called `name` passes through `change` first.
  template <class Piece>
  static Context replacing(std::string name, std::function<Piece(Piece)> change) {
    Context context;
    context.replaced_ = std::move(name);
    context.change_ = std::move(change);
    return context;
  }

  template <class Piece>
    requires std::same_as<decltype(Piece::name), std::string>
  Piece operator()(Piece piece) {
    used_.insert(piece.name);
    if (piece.name != replaced_) {
      return piece;
    }
    return std::any_cast<const std::function<Piece(Piece)>&>(change_)(std::move(piece));
  }

  template <class Generic>
    requires requires(const Generic& formula) { formula.body; }
  RealFormula operator()(const Generic& formula) {
    return (*this)(RealFormula::of(formula));
  }

  /// The names of the pieces that were asked for.
  const std::set<std::string>& used() const { return used_; }

 private:
  std::string replaced_;
  std::any change_;
  std::set<std::string> used_;
};

}  // namespace sgdcheck
