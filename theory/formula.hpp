#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sgdcheck::theory {

// Formulas call these unqualified, so that other number types can bring their own.
using std::abs, std::max, std::min, std::pow, std::sqrt;

/// A closed form of a paper, generic over its number type. Its name and parameters let it be
/// traced into a term, replaced in a claim's context and called from a claims file.
template <std::size_t arity, class Body>
struct Formula {
  std::string_view name;
  std::array<std::string_view, arity> parameters;
  Body body;

  /// The first argument sets the number type.
  template <class T, class... Rest>
  T operator()(const T& first, const Rest&... rest) const {
    return body(first, T(rest)...);
  }

  template <class T>
  T at(const std::vector<T>& arguments) const {
    if (arguments.size() != arity) {
      throw std::invalid_argument(std::string(name) + " takes " + std::to_string(arity) +
                                  " arguments, not " + std::to_string(arguments.size()));
    }
    return [&]<std::size_t... i>(std::index_sequence<i...>) -> T {
      return body(arguments[i]...);
    }(std::make_index_sequence<arity>());
  }
};

template <std::size_t arity, class Body>
constexpr Formula<arity, Body> formula(
    std::string_view name,
    const std::string_view (&parameters)[arity],  // NOLINT(*-c-arrays)
    Body body) {
  return {name, std::to_array(parameters), body};
}

}  // namespace sgdcheck::theory
