#include <sgdcheck/cli/inputs/used_names.hpp>

#include <algorithm>
#include <map>
#include <set>

#include <sgdcheck/engine/language/syntax.hpp>

namespace sgdcheck::cli {
namespace {

using language::Node;

struct Body {
  language::Source source;
  std::vector<std::string> locals;
};

struct Walk {
  std::map<std::string, Body> defined;
  std::set<std::string> seen{"pi"};
  std::vector<Body> pending;
  std::vector<UsedName> used;

  void visit(const Node& node, Body& body) {
    const bool is_name = node.kind == Node::Kind::name;
    if (is_name && std::ranges::count(body.locals, node.name) > 0) {
      return;
    }
    const auto definition = defined.find(node.name);
    // A bare name is a value, even if a definition with parameters has that name too.
    if (definition != defined.end() && (!is_name || definition->second.locals.empty())) {
      if (seen.insert(node.name + "()").second) {
        pending.push_back(definition->second);
      }
    } else if (is_name && seen.insert(node.name).second) {
      used.push_back({node.name, body.source, node.offset});
    }
    if (node.name == "sum" && node.parts.size() == 4) {
      visit(node.parts[1], body);
      visit(node.parts[2], body);
      body.locals.push_back(node.parts[0].name);
      visit(node.parts[3], body);
      body.locals.pop_back();
      return;
    }
    for (const Node& part : node.parts) {
      visit(part, body);
    }
  }
};

}  // namespace

std::vector<UsedName> used_names(const language::Source& formula,
                                 const std::vector<language::Definition>& definitions) {
  Walk walk{.pending = {{formula}}};
  for (const auto& [head, source] : definitions) {
    const Node root = language::parse(head).root;
    Body& body = walk.defined[root.name] = {source};
    for (const Node& parameter : root.parts) {
      body.locals.push_back(parameter.name);
    }
  }
  while (!walk.pending.empty()) {
    Body body = walk.pending.back();
    walk.pending.pop_back();
    walk.visit(language::parse(body.source).root, body);
  }
  return walk.used;
}

}  // namespace sgdcheck::cli
