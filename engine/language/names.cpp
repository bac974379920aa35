#include <sgdcheck/engine/language/names.hpp>

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <sgdcheck/engine/language/nearest.hpp>

namespace sgdcheck::language {
namespace {

using Kind = Node::Kind;
using Strings = std::vector<std::string>;

bool has(const Strings& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

const std::map<std::string, std::string> other_spellings{
    {"ln", "log(x)"},
    {"log2", "log(x)/log(2)"},
    {"log10", "log(x)/log(10)"},
    {"pow", "x^y"},
    {"tan", "sin(x)/cos(x)"},
    {"arctan", "atan(x)"},
    {"ceil", "an integer n in its place, given n - 1 < x <= n"},
    {"floor", "an integer n in its place, given n <= x < n + 1"},
    {"norm", "a real variable for the norm"},
    {"inf", "the formula without it: every variable is finite"},
    {"e", "exp(1), or exp(x) for e^x"}};

class Checker {
 public:
  Checker(const Names& names, const Strings& variables) : names_(names), variables_(variables) {}

  void formula(const Syntax& syntax, bool is_condition) {
    source_ = &syntax.source;
    visit(syntax.root, is_condition, false);
  }

  void reach(const std::string& name) {
    if (always_calls_.try_emplace(name).second) {
      pending_.push_back(name);
    }
  }

  void finish() {
    while (!pending_.empty()) {
      current_ = pending_.back();
      pending_.pop_back();
      const Defined& defined = names_.defined.at(current_);
      locals_ = defined.parameters;
      formula(defined.body, defined.is_condition);
    }
    refuse_cycles();
  }

 private:
  [[noreturn]] void fail(const Node& node, const std::string& cause,
                         const std::string& mend = "") const {
    throw FormulaError(*source_, node.offset, cause, mend);
  }

  bool is_value(const std::string& name) const {
    return has(locals_, name) || has(variables_, name) || name == "pi";
  }

  bool is_plainly_a_number(const Node& node) const {
    return node.kind == Kind::name ? is_value(node.name)
                                   : node.kind > Kind::call && node.kind < Kind::relation;
  }

  void expect(const Node& node, bool wanted, bool is_condition) const {
    if (wanted && !is_condition) {
      fail(node, "this is a number, where a condition is needed",
           "Compare it with something, by <, <=, =, >=, > or !=");
    }
    if (!wanted && is_condition) {
      fail(node, "this is a condition, where a number is needed",
           "To count it as 1 or 0, write if(condition, 1, 0)");
    }
  }

  // `is_guarded` where evaluation may pass the node by.
  void visit(const Node& node, bool is_condition, bool is_guarded) {
    if (node.kind == Kind::name && is_value(node.name)) {
      expect(node, is_condition, false);
    } else if (node.kind <= Kind::call) {
      call(node, is_condition, is_guarded);
    } else {
      expect(node, is_condition, node.kind >= Kind::relation);
      if (node.kind == Kind::implication && is_plainly_a_number(node.parts[0])) {
        fail(node, "'=>' means 'implies', and needs a condition on each side",
             "For 'at least', write '>='");
      }
      const bool guards = node.kind >= Kind::all && node.kind <= Kind::implication;
      for (std::size_t i = 0; i < node.parts.size(); ++i) {
        visit(node.parts[i], node.kind > Kind::relation, is_guarded || (guards && i > 0));
      }
    }
  }

  void call(const Node& node, bool is_condition, bool is_guarded) {
    const std::vector<Node>& parts = node.parts;
    if (node.name == "if") {
      takes(node, {"condition", "then", "otherwise"});
      visit(parts[0], true, is_guarded);
      visit(parts[1], is_condition, true);
      visit(parts[2], is_condition, true);
      return;
    }
    if (node.name == "sum") {
      takes(node, {"i", "from", "to", "term"});
      expect(node, is_condition, false);
      visit(parts[1], false, is_guarded);
      visit(parts[2], false, is_guarded);
      locals_.push_back(new_name(*source_, parts[0]));
      visit(parts[3], false, true);
      locals_.pop_back();
      return;
    }
    const auto defined = names_.defined.find(node.name);
    if (defined != names_.defined.end()) {
      takes(node, defined->second.parameters);
      reach(node.name);
      if (!is_guarded && !current_.empty()) {
        always_calls_[current_].emplace(node.name, &node);
      }
    } else if (names_.supplied.contains(node.name)) {
      takes(node, names_.supplied.at(node.name).parameters);
    } else if (!functions.contains(node.name)) {
      unknown(node);
    } else if (node.name == "log" && parts.size() == 2) {
      fail(node, "'log' takes no base", "For the base b, write log(x)/log(b)");
    } else if (arity(functions.at(node.name)) == 1) {
      takes(node, {"x"});
    } else if (parts.size() < 2) {
      fail(node, fmt::format("'{}' takes 2 or more arguments, not {}", node.name, parts.size()));
    }
    expect(node, is_condition, defined != names_.defined.end() && defined->second.is_condition);
    for (const Node& part : parts) {
      visit(part, false, is_guarded);
    }
  }

  void takes(const Node& node, const Strings& parameters) const {
    const std::size_t count = parameters.size();
    if (node.parts.size() == count) {
      return;
    }
    fail(node,
         fmt::format("'{}' takes {} argument{}, not {}", node.name, count, count == 1 ? "" : "s",
                     node.parts.size()),
         count == 0 ? fmt::format("For a product, write {}*(...)", node.name)
                    : fmt::format("Write {}({})", node.name, fmt::join(parameters, ", ")));
  }

  [[noreturn]] void unknown(const Node& node) const {
    const std::string& name = node.name;
    const bool is_call = node.kind == Kind::call;
    if (is_value(name)) {
      fail(node, fmt::format("'{}' is not a function", name),
           fmt::format("For a product, write {}*(...)", name));
    }
    const std::string cause = fmt::format("unknown {} '{}'", is_call ? "function" : "name", name);
    if (other_spellings.contains(name)) {
      fail(node, cause, "Write " + other_spellings.at(name));
    }
    Strings values = locals_;
    values.insert(values.end(), variables_.begin(), variables_.end());
    values.emplace_back("pi");
    Strings callable{"if", "sum"};
    for (const auto& [known, defined] : names_.defined) {
      (defined.parameters.empty() ? values : callable).push_back(known);
    }
    for (const auto& function : functions) {
      callable.push_back(function.first);
    }
    for (const auto& supplied : names_.supplied) {
      callable.push_back(supplied.first);
    }
    const Strings& candidates = is_call ? callable : values;
    for (const std::string& left : values) {
      if (name.starts_with(left) && has(candidates, name.substr(left.size()))) {
        fail(node, cause,
             fmt::format("For a product, write {}*{}", left, name.substr(left.size())));
      }
    }
    const std::string hint = suggestion(name, candidates);
    fail(node, cause, hint.empty() && !is_call ? "Declare it as a variable, or define it" : hint);
  }

  // Strikes out the definitions that end. Whatever is left leads into a cycle.
  void refuse_cycles() {
    const auto is_left = [&](const auto& callee) { return always_calls_.contains(callee.first); };
    const auto ends = [&](const auto& entry) {
      return std::ranges::none_of(entry.second, is_left);
    };
    while (std::erase_if(always_calls_, ends) > 0) {
    }
    if (always_calls_.empty()) {
      return;
    }
    std::string name = always_calls_.begin()->first;
    const auto next = [&] { return std::ranges::find_if(always_calls_.at(name), is_left); };
    for (std::set<std::string> seen; seen.insert(name).second;) {
      name = next()->first;
    }
    source_ = &names_.defined.at(name).body.source;
    fail(*next()->second,
         fmt::format("the definition of '{}' never ends: it always needs itself", name),
         "Give it a first case, as in if(n = 0, ..., ...)");
  }

  const Names& names_;
  const Strings& variables_;
  const Source* source_ = nullptr;
  std::string current_;
  Strings locals_;
  Strings pending_;
  std::map<std::string, std::map<std::string, const Node*>> always_calls_;
};

}  // namespace

const std::string& new_name(const Source& source, const Node& node) {
  if (node.kind != Kind::name || node.name.find('.') != std::string::npos) {
    throw FormulaError(source, node.offset, "expected a name, made of letters, digits and '_'");
  }
  if (functions.contains(node.name) || has({"if", "sum", "pi"}, node.name)) {
    throw FormulaError(source, node.offset, fmt::format("'{}' is built in", node.name),
                       "Choose another name");
  }
  return node.name;
}

void check(const Names& names, const Strings& variables, const Syntax& formula, bool is_condition) {
  Checker checker(names, variables);
  checker.formula(formula, is_condition);
  checker.finish();
}

void check_all(const Names& names, const Strings& variables) {
  Checker checker(names, variables);
  for (const auto& defined : names.defined) {
    checker.reach(defined.first);
  }
  checker.finish();
}

}  // namespace sgdcheck::language
