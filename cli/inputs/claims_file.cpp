#include <sgdcheck/cli/inputs/claims_file.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <sgdcheck/cli/inputs/rehearsal.hpp>
#include <sgdcheck/cli/inputs/toml_file.hpp>
#include <sgdcheck/cli/terminal/text.hpp>
#include <sgdcheck/fixtures/formulas.hpp>

namespace sgdcheck::cli {
namespace {

using Kind = TomlValue::Kind;
using Names = std::vector<std::string>;

constexpr std::size_t most_claims = 1000;
constexpr std::size_t most_variables = 50;
constexpr std::size_t most_name_characters = 200;

const std::vector<TomlValue>& claim_tables(const TomlFile& file) {
  const TomlValue* list = file.root().find("claim");
  if (list == nullptr || (list->kind == Kind::list && list->items.empty())) {
    throw InputError(file.path() + ":1: the file has no claims. Start each with [[claim]].");
  }
  if (list->kind != Kind::list || !std::ranges::all_of(list->items, [](const TomlValue& item) {
        return item.kind == Kind::table;
      })) {
    file.fail(list->key_at, "each claim starts with [[claim]], in double brackets.");
  }
  if (list->items.size() > most_claims) {
    file.fail(list->items[most_claims].at,
              fmt::format("a file may have {} claims. Split it.", most_claims));
  }
  return list->items;
}

std::string read_name(const TomlFile& file, const TomlValue& value,
                      const std::vector<FileClaim>& earlier) {
  const std::string& name = file.string(value);
  if (name.empty() || display_width(name) > most_name_characters || name.starts_with('-') ||
      name != printable(name) || name.find_first_of("\t\n") != std::string::npos) {
    file.fail(value.at, fmt::format("a name is one line of 1 to {} printable characters, and does "
                                    "not start with '-'.",
                                    most_name_characters));
  }
  for (const FileClaim& other : earlier) {
    if (other.claim.id == name) {
      file.fail(value.at, fmt::format("the name '{}' is taken by the claim at {}. Rename one.",
                                      name, to_string(other.claim.source)));
    }
  }
  return name;
}

Expectation read_expectation(const TomlFile& file, const TomlValue* value) {
  for (const Expectation expectation :
       {Expectation::proved, Expectation::holds, Expectation::refuted}) {
    if (value == nullptr || file.string(*value) == to_string(expectation)) {
      return expectation;
    }
  }
  file.fail(value->at, R"('expect' is "proved", "holds" or "refuted".)");
}

// Adds them to `declared` too.
Names read_variables(const TomlFile& file, const language::Scope& scope,
                     const std::vector<TomlValue>& items, Names& declared) {
  Names names;
  for (const TomlValue& item : items) {
    if (file.string(item).find(',') != std::string::npos) {
      file.fail(item.at, R"(each variable needs its own quotes, as in ["mu", "L"].)");
    }
    const std::string name = scope.variable(file.formula(item));
    if (std::ranges::find(declared, name) != declared.end()) {
      file.fail(item.at, fmt::format("the variable '{}' is declared twice. Drop one.", name));
    }
    if (declared.size() == most_variables) {
      file.fail(item.at, fmt::format("a claim may have {} variables.", most_variables));
    }
    declared.push_back(name);
    names.push_back(name);
  }
  return names;
}

std::string statement_of(const WrittenClaim& written) {
  Names given;
  for (const language::Source& hypothesis : written.given) {
    given.push_back(hypothesis.text);
  }
  return given.empty() ? written.holds.text
                       : fmt::format("given {}: {}", fmt::join(given, ", "), written.holds.text);
}

void read_claims(const TomlFile& file, std::vector<FileClaim>& claims) {
  if (const TomlValue* stray = file.root().find("holds")) {
    file.fail(stray->key_at, "this belongs to a claim. Start each with [[claim]].");
  }
  file.allow_keys(file.root(), {"define", "claim"});
  const language::Scope scope(file.definitions(), all_formulas());
  Names every_variable;
  for (const TomlValue& table : claim_tables(file)) {
    file.allow_keys(table, {"name", "reals", "integers", "given", "holds", "expect"});
    Claim claim{.id = read_name(file, file.required(table, "name"), claims),
                .source = Source{fmt::format("{}:{}", file.path(), table.at.line)},
                .expected = read_expectation(file, table.find("expect"))};
    Names variables;
    WrittenClaim written{
        .reals = read_variables(file, scope, TomlFile::items(table, "reals"), variables),
        .integers = read_variables(file, scope, TomlFile::items(table, "integers"), variables),
        .holds = file.formula(file.required(table, "holds"))};
    for (const TomlValue& hypothesis : TomlFile::items(table, "given")) {
      written.given.push_back(file.formula(hypothesis));
    }
    claim.statement = statement_of(written);
    claims.push_back({file.path(), with_conjecture(claim, rehearsed(written, scope))});
    every_variable.insert(every_variable.end(), variables.begin(), variables.end());
  }
  std::ranges::sort(every_variable);
  every_variable.erase(std::ranges::unique(every_variable).begin(), every_variable.end());
  scope.check_definitions(every_variable);
}

}  // namespace

std::vector<FileClaim> read_claims_files(const std::vector<std::string>& paths) {
  std::vector<FileClaim> claims;
  for (const std::string& path : paths) {
    const TomlFile file(path);
    try {
      read_claims(file, claims);
    } catch (const language::FormulaError& error) {
      file.fail(error);
    }
  }
  return claims;
}

}  // namespace sgdcheck::cli
