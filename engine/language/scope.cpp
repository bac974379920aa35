#include <sgdcheck/engine/language/scope.hpp>

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <sgdcheck/engine/language/evaluator.hpp>
#include <sgdcheck/engine/language/limits.hpp>

namespace sgdcheck::language {
namespace {

using Kind = Node::Kind;

Defined read(const Definition& definition) {
  const Node head = parse(definition.head).root;
  Node name = head;
  name.kind = head.kind == Kind::call ? Kind::name : head.kind;
  Defined defined{new_name(definition.head, name)};
  for (const Node& part : head.parts) {
    if (part.kind == Kind::number) {
      throw FormulaError(definition.head, part.offset, "a parameter must be a name",
                         fmt::format("Define {}(n) once, as if(n = {}, ..., ...)", head.name,
                                     to_string(part.number)));
    }
    if (std::ranges::count(defined.parameters, new_name(definition.head, part)) > 0) {
      throw FormulaError(definition.head, part.offset,
                         fmt::format("two parameters are called '{}'", part.name));
    }
    defined.parameters.push_back(part.name);
  }
  defined.body = parse(definition.body);
  return defined;
}

// Follows branches and calls to the first result whose type is plain to see.
bool is_condition(const Names& names, const Defined& start) {
  std::vector<std::pair<const Defined*, const Node*>> pending{{&start, &start.body.root}};
  std::set<std::string> seen{start.name};
  while (!pending.empty()) {
    const auto [owner, node] = pending.back();
    pending.pop_back();
    const auto callee = names.defined.find(node->name);
    const bool is_parameter =
        node->kind == Kind::name && std::ranges::count(owner->parameters, node->name) > 0;
    if (node->name == "if" && node->parts.size() == 3) {
      pending.insert(pending.end(), {{owner, &node->parts[2]}, {owner, &node->parts[1]}});
    } else if (is_parameter || callee == names.defined.end() ||
               (node->kind == Kind::name && !callee->second.parameters.empty())) {
      return node->kind >= Kind::relation;
    } else if (seen.insert(node->name).second) {
      pending.emplace_back(&callee->second, &callee->second.body.root);
    }
  }
  return false;
}

std::shared_ptr<const Syntax> checked(const Names& names, const std::vector<std::string>& variables,
                                      const Source& formula, bool wants_condition) {
  auto syntax = std::make_shared<const Syntax>(parse(formula));
  check(names, variables, *syntax, wants_condition);
  return syntax;
}

}  // namespace

Scope::Scope(const std::vector<Definition>& definitions, const std::vector<RealFormula>& library) {
  if (definitions.size() > limits::definitions) {
    throw FormulaError(definitions[limits::definitions].head, 0,
                       fmt::format("there are more than {} definitions", limits::definitions));
  }
  Names names;
  for (const Definition& definition : definitions) {
    Defined defined = read(definition);
    const std::string name = defined.name;
    if (!names.defined.emplace(name, std::move(defined)).second) {
      throw FormulaError(definition.head, 0, fmt::format("'{}' is defined twice", name));
    }
  }
  for (auto& [name, defined] : names.defined) {
    defined.is_condition = is_condition(names, defined);
  }
  for (const RealFormula& formula : library) {
    const Vector inputs = sgdcheck::variables("x", formula.parameters.size());
    names.supplied.emplace(formula.name,
                           Supplied{formula.parameters, Tape(inputs, {formula.evaluate(inputs)})});
  }
  names_ = std::make_shared<const Names>(std::move(names));
}

std::string Scope::variable(const Source& name) const {
  std::string result = new_name(name, parse(name).root);
  const auto defined = names_->defined.find(result);
  if (defined != names_->defined.end() && defined->second.parameters.empty()) {
    throw FormulaError(name, 0, fmt::format("'{}' is both a variable and a definition", result),
                       "Rename one of them");
  }
  return result;
}

Number Scope::number(const Source& formula, const std::vector<std::string>& variables) const {
  return [names = names_, variables, syntax = checked(*names_, variables, formula, false)](
             const Vector& values) { return Evaluator(*names, variables, values).number(*syntax); };
}

Condition Scope::condition(const Source& formula, const std::vector<std::string>& variables) const {
  return [names = names_, variables,
          syntax = checked(*names_, variables, formula, true)](const Vector& values) {
    return Evaluator(*names, variables, values).condition(*syntax);
  };
}

void Scope::check_definitions(const std::vector<std::string>& variables) const {
  check_all(*names_, variables);
}

}  // namespace sgdcheck::language
