#include <sgdcheck/cli/inputs/problem_file.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include <sgdcheck/cli/inputs/data_table.hpp>
#include <sgdcheck/cli/inputs/run_request.hpp>
#include <sgdcheck/engine/language/syntax.hpp>
#include <sgdcheck/engine/numbers/tape.hpp>

namespace sgdcheck::cli {
namespace {

using language::Definition;
using language::Scope;
using minima::NoiseVariable;

constexpr std::size_t most_variables = 100;

class Reader {
 public:
  explicit Reader(const TomlFile& file)
      : file_(file), definitions_(file.definitions()), scope_(definitions_) {}

  minima::Model model() {
    const TomlValue& loss = file_.required(file_.root(), "loss");
    minima::Model model;
    std::vector<std::string> names;
    for (const TomlValue& entry : limited_entries("variables")) {
      model.variables.push_back(variable(names.emplace_back(declare(entry)), entry));
    }
    if (names.empty()) {
      file_.fail(
          loss.key_at,
          "there are no variables. Add [variables], and under it lines such as x = [-4, 4].");
    }
    for (const TomlValue& entry : limited_entries("noise")) {
      names.push_back(declare(entry));
      model.noise.push_back(noise(entry));
    }
    const std::vector<UsedName> used = used_names(file_.formula(loss), definitions_);
    if (const TomlValue* data = file_.root().find("data")) {
      read_data(*data, used, names, model);
    }
    model.loss = traced(file_.formula(loss), names);
    for (const minima::Variable& variable : model.variables) {
      if (std::ranges::count(used, variable.name, &UsedName::name) == 0) {
        file_.fail(
            declared_.at(variable.name).key_at,
            fmt::format("the loss does not use '{}', so no value of it is best. Use it or drop it.",
                        variable.name));
      }
    }
    return model;
  }

 private:
  std::vector<TomlValue> limited_entries(const std::string& key) const {
    std::vector<TomlValue> entries = file_.entries(file_.root(), key);
    if (entries.size() > most_variables) {
      file_.fail(entries[most_variables].key_at,
                 fmt::format("[{}] may have {} entries.", key, most_variables));
    }
    return entries;
  }

  std::string declare(const TomlValue& entry) {
    std::string name = scope_.variable(TomlFile::key_formula(entry));
    if (const auto [earlier, is_new] = declared_.emplace(name, entry); !is_new) {
      file_.fail(entry.key_at, fmt::format("the name '{}' is taken in line {}. Rename one.", name,
                                           earlier->second.key_at.line));
    }
    return name;
  }

  double constant(const Scope& scope, const TomlValue& value) const {
    // With a rounded number among the values, sqrt(2) is computed and does not stay a term.
    const double result =
        scope.number(file_.formula(value), {"(rounded)"})({Real::floating(0)}).to_double();
    if (!(std::abs(result) <= 1e100)) {
      file_.fail(value.at, "this needs a number from -1e100 to 1e100.");
    }
    return result;
  }

  minima::Variable variable(const std::string& name, const TomlValue& range) const {
    if (range.kind != TomlValue::Kind::list || range.items.size() != 2) {
      file_.fail(range.at,
                 fmt::format("a variable needs the range where chains start, as in {} = [-4, 4].",
                             range.key));
    }
    const double low = constant(scope_, range.items[0]);
    const double high = constant(scope_, range.items[1]);
    if (low > high) {
      file_.fail(range.at, fmt::format("the range is reversed. Write [{}, {}].", high, low));
    }
    if (low == high) {
      file_.fail(range.at, "the range has no width. Widen it, or move a constant to [define].");
    }
    return {name, low, high};
  }

  NoiseVariable noise(const TomlValue& entry) const {
    const language::Node law = entry.kind == TomlValue::Kind::string
                                   ? language::parse(file_.formula(entry)).root
                                   : language::Node{};
    if (law.name == "rademacher" && law.parts.empty()) {
      return {NoiseVariable::Kind::rademacher};
    }
    if ((law.name != "normal" && law.name != "uniform") || law.parts.size() != 2) {
      file_.fail(entry.at,
                 R"x(noise is "normal(mean, sd)", "uniform(low, high)" or "rademacher".)x");
    }
    // The law is read as a call of a function that returns one of its arguments.
    const auto argument = [&](const std::string& which) {
      std::vector<Definition> definitions = definitions_;
      const std::size_t tag = file_.formula(entry).tag;
      definitions.push_back(
          {language::Source{law.name + "(first, second)", tag}, language::Source{which, tag}});
      return constant(Scope(definitions), entry);
    };
    const bool is_normal = law.name == "normal";
    const NoiseVariable result{
        is_normal ? NoiseVariable::Kind::normal : NoiseVariable::Kind::uniform, argument("first"),
        argument("second")};
    if (result.second < (is_normal ? 0 : result.first)) {
      file_.fail(entry.at,
                 is_normal
                     ? "the standard deviation is negative. Write normal(mean, sd) with sd >= 0."
                     : "the ends are reversed. Write uniform(low, high).");
    }
    return result;
  }

  // Adds the used columns to `names`.
  void read_data(const TomlValue& table, std::vector<UsedName> columns,
                 std::vector<std::string>& names, minima::Model& model) {
    file_.entries(file_.root(), "data");  // Refuses anything but a table.
    std::erase_if(columns, [&](const UsedName& used) { return declared_.contains(used.name); });
    Declarations renamed;
    for (const TomlValue& entry : file_.entries(table, "columns")) {
      renamed.emplace(declare(entry), entry);
    }
    read_data_table(file_, table, declared_, renamed, columns, model);
    for (const UsedName& column : columns) {
      names.push_back(column.name);
    }
  }

  // Writes the loss out once, so that a sum or a recursion without end is a fault with a place.
  language::Number traced(const language::Source& formula,
                          const std::vector<std::string>& names) const {
    language::Number loss = scope_.number(formula, names);
    try {
      loss(variables_named(names));
    } catch (const language::FormulaError&) {
      throw;
    } catch (const std::exception& error) {
      throw language::FormulaError(formula, 0,
                                   fmt::format("this cannot be written out: {}", error.what()));
    }
    return loss;
  }

  const TomlFile& file_;
  std::vector<Definition> definitions_;
  Scope scope_;
  Declarations declared_;
};

}  // namespace

Options problem_options() {
  return joined({{{"PROBLEM", "", "A problem file (TOML)", true}}, run_options()});
}

ProblemFile read_problem_file(const Arguments& arguments) {
  const TomlFile file(arguments.value("PROBLEM").value());
  for (const TomlValue& table : file.root().items) {
    if (const TomlValue* stray = table.find("loss");
        stray != nullptr && file.root().find("loss") == nullptr) {
      file.fail(
          stray->key_at,
          fmt::format("here 'loss' belongs to [{}]. Move it above the first table.", table.key));
    }
  }
  file.allow_keys(file.root(), {"loss", "define", "variables", "noise", "data", "run"});
  const minima::RunRequest request = read_run_request(file, arguments);
  try {
    return {file.path(), file.required(file.root(), "loss").text, Reader(file).model(), request,
            data_path(file)};
  } catch (const language::FormulaError& error) {
    file.fail(error);
  }
}

}  // namespace sgdcheck::cli
