#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <sgdcheck/engine/language/error.hpp>
#include <sgdcheck/engine/numbers/real.hpp>

namespace sgdcheck::language {

/// A node of a syntax tree. A run of operators of one precedence is one node, so that a long sum
/// is not a deep tree.
struct Node {
  enum class Kind : std::uint8_t {
    // clang-format off
    name, call,
    number, negate, power, product, sum,
    relation, negation, all, any, implication, equivalence,
    // clang-format on
  };

  Kind kind;
  std::size_t offset;  ///< Of its first byte in the source.
  std::string name;    ///< Of a name or a call.
  Real number;
  std::vector<Node> parts;
  std::string joint;  ///< The operator between this part and the one before it.
};

struct Syntax {
  Source source;
  Node root;
};

Syntax parse(const Source& source);

}  // namespace sgdcheck::language
