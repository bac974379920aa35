#pragma once

#include <map>
#include <string>
#include <vector>

#include <sgdcheck/engine/language/syntax.hpp>
#include <sgdcheck/engine/numbers/tape.hpp>

// What the names of a scope mean. Internal to the language.
namespace sgdcheck::language {

struct Defined {
  std::string name;
  std::vector<std::string> parameters;
  Syntax body;
  bool is_condition = false;
};

/// A formula of the library, as a tape, so that its constants are treated as a user's are.
struct Supplied {
  std::vector<std::string> parameters;
  Tape tape;
};

struct Names {
  std::map<std::string, Defined> defined;
  std::map<std::string, Supplied> supplied;
};

inline const std::map<std::string, Op> functions{
    {"abs", Op::abs}, {"sqrt", Op::sqrt}, {"exp", Op::exp},   {"log", Op::log}, {"sin", Op::sin},
    {"cos", Op::cos}, {"tanh", Op::tanh}, {"atan", Op::atan}, {"min", Op::min}, {"max", Op::max}};

/// The name that `node` introduces. Throws unless it is a plain name that the language leaves free.
const std::string& new_name(const Source& source, const Node& node);

/// Checks the formula and the definitions that it reaches, in every branch.
void check(const Names& names, const std::vector<std::string>& variables, const Syntax& formula,
           bool is_condition);
void check_all(const Names& names, const std::vector<std::string>& variables);

}  // namespace sgdcheck::language
