#include <sgdcheck/engine/language/spelling.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include <fmt/core.h>

#include <sgdcheck/engine/language/names.hpp>

namespace sgdcheck::language {
namespace {

// In the order of Unicode, which has the final sigma too.
constexpr std::array greek{"alpha",   "beta", "gamma", "delta",  "epsilon", "zeta", "eta",
                           "theta",   "iota", "kappa", "lambda", "mu",      "nu",   "xi",
                           "omicron", "pi",   "rho",   "sigma",  "sigma",   "tau",  "upsilon",
                           "phi",     "chi",  "psi",   "omega"};

constexpr auto symbols = std::to_array<std::pair<std::u32string_view, const char*>>({
    {U"\t\n\r\u00A0\u2002\u2003\u2005\u2007\u2009\u200A\u200B\u202F\u2061\uFEFF", " "},
    {U"≤⩽≦", "<="},
    {U"≥⩾≧", ">="},
    {U"≠", "!="},
    {U"−–‐‑", "-"},
    {U"·×⋅∙∗", "*"},
    {U"÷∕⁄", "/"},
    {U"⇒⟹", "=>"},
    {U"⇔⟺", "<=>"},
    {U"∧", " and "},
    {U"∨", " or "},
    {U"¬", " not "},
    {U"√", " sqrt "},
    {U"\u00B5", "mu"},
    {U"ϵ𝜖", "epsilon"},
    {U"ϑ𝜗", "theta"},
    {U"ϰ𝜘", "kappa"},
    {U"ϕ𝜙", "phi"},
    {U"ϱ𝜚", "rho"},
    {U"\u2206", "Delta"},
    {U"\u2126", "Omega"},
    {U"ℓ", "l"},
    {U"ℎ", "h"},
});

constexpr const char* not_latex =
    "Formulas are not LaTeX: write gamma for \\gamma, and a/b for \\frac{a}{b}";

constexpr auto unspelled = std::to_array<std::pair<std::u32string_view, const char*>>({
    {U"\b\f", not_latex},  // What TOML makes of \beta and \frac.
    {U"‖∥∣", "Write abs(x), or a real variable for a norm"},
    {U"∈", "Write the bounds, as in 0 < x <= 1"},
    {U"→", "Write '=>'"},
    {U"∞", "Leave out the bound: every variable is finite"},
    {U"∑", "Write sum(i, from, to, term)"},
});

// What other languages write, and what this one does. Longer ones come first.
constexpr auto foreign = std::to_array<std::pair<std::string_view, const char*>>({
    {"<->", "Write '<=>'"},
    {"==>", "Write '=>'"},
    {"&&", "Write 'and'"},
    {"||", "Write 'or'"},
    {"->", "Write '=>'"},
    {"=<", "Write '<='"},
    {"<>", "Write '!='"},
    {"~=", "Write '!='"},
    {"&", "Write 'and'"},
    {"|", "Write abs(x) for |x|"},
    {"[", "Use round brackets"},
    {"]", "Use round brackets"},
    {"{", "Use round brackets"},
    {"}", "Use round brackets"},
    {"\\", not_latex},
});

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '.';
}

std::string_view token_at(std::string_view text, std::size_t at) {
  std::size_t end = at + 1;
  while (is_word(text[at]) && end < text.size() && end < at + 40 && is_word(text[end])) {
    ++end;
  }
  return text.substr(at, end - at);
}

std::string_view token_before(std::string_view text, std::size_t at) {
  const std::size_t last = text.find_last_not_of(' ', at - 1);
  std::size_t first = last;
  while (is_word(text[last]) && first > 0 && first + 40 > last && is_word(text[first - 1])) {
    --first;
  }
  return text.substr(first, last + 1 - first);
}

}  // namespace

std::string ascii_for(char32_t character) {
  const auto is_in = [&](char32_t first, std::size_t count) {
    return character >= first && character - first < count;
  };
  // The second of each pair is the mathematical italic, which PDFs hold.
  for (const char32_t first : {U'α', U'𝛼', U'Α', U'𝛢'}) {
    if (is_in(first, greek.size())) {
      std::string name = greek.at(character - first);
      name[0] = static_cast<char>(first == U'α' || first == U'𝛼' ? name[0] : std::toupper(name[0]));
      return name;
    }
  }
  struct Run {
    char32_t first;
    std::size_t count;
    char ascii;
  };
  for (const Run run : {Run{U' ', 95, ' '}, {U'𝑎', 26, 'a'}, {U'𝐴', 26, 'A'}, {U'₀', 10, '0'}}) {
    if (is_in(run.first, run.count)) {
      return {static_cast<char>(run.ascii + (character - run.first))};
    }
  }
  for (const auto& [characters, ascii] : symbols) {
    if (characters.find(character) != std::u32string_view::npos) {
      return ascii;
    }
  }
  return "";
}

std::string mend_for(char32_t character) {
  const auto* found = std::ranges::find_if(unspelled, [&](const auto& entry) {
    return entry.first.find(character) != std::u32string_view::npos;
  });
  return found == unspelled.end() ? "" : found->second;
}

char superscript(char32_t character) {
  const std::size_t index = std::u32string_view(U"⁰¹²³⁴⁵⁶⁷⁸⁹⁻").find(character);
  return index == std::u32string_view::npos ? '\0' : "0123456789-"[index];
}

Diagnosis diagnose(std::string_view text, std::size_t at, bool wants_operand) {
  if (at == text.size()) {
    return {text.find_first_not_of(' ') == std::string_view::npos
                ? "the formula is empty"
                : fmt::format("the formula ends after '{}'", token_before(text, at))};
  }
  for (const auto& [written, mend] : foreign) {
    // The parser may have taken the first characters for an operator of ours.
    for (std::size_t back = 0; back < written.size() && back <= at; ++back) {
      if (text.substr(at - back).starts_with(written)) {
        return {fmt::format("'{}' is not part of the language", written), mend};
      }
    }
  }
  const std::string_view token = token_at(text, at);
  if (wants_operand) {
    return {fmt::format("expected a number, a name or '(', not '{}'", token),
            token == "!" ? "Write 'not'" : ""};
  }
  const std::string_view before = token_before(text, at);
  if (token == ")") {
    return {"this ')' closes no bracket", "Remove it, or add a '(' before it"};
  }
  if (token == "," && is_digit(text[at - 1]) && at + 1 < text.size() && is_digit(text[at + 1])) {
    return {"a comma is not a decimal point",
            fmt::format("Write {}.{}", before, token_at(text, at + 1))};
  }
  if (is_word(token[0]) && functions.contains(std::string(before))) {
    return {fmt::format("the argument of '{}' needs brackets", before),
            fmt::format("Write {}(...)", before)};
  }
  if (token == "(" || (is_word(token[0]) && token[0] != '.')) {
    return {fmt::format("an operator is missing between '{}' and '{}'", before, token),
            fmt::format("For a product, write {}*{}", before, token == "(" ? "(...)" : token)};
  }
  return {fmt::format("expected an operator, not '{}'", token)};
}

}  // namespace sgdcheck::language
