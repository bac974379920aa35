#include <gmock/gmock.h>

#include <sgdcheck/engine/conjecture/conjecture.hpp>
#include <sgdcheck/engine/language/limits.hpp>
#include <sgdcheck/engine/language/scope.hpp>

namespace sgdcheck::language {
namespace {

using Definitions = std::vector<Definition>;
using testing::HasSubstr;

// With n = 3, and the other variables as terms.
std::optional<FormulaError> fault(const std::string& formula, const Definitions& definitions = {}) {
  try {
    Scope(definitions)
        .number({formula}, {"sigma", "L", "n"})({Real::variable("sigma"), Real::variable("L"), 3});
  } catch (const FormulaError& error) {
    return error;
  }
  return std::nullopt;
}

// The column, the cause and the mend.
std::string told(const std::string& formula, const Definitions& definitions = {}) {
  const auto error = fault(formula, definitions);
  return error ? std::to_string(error->column) + ": " + error->what() : "accepted";
}

std::string repeated(const std::string& text, std::size_t count) {
  std::string result;
  while (count-- > 0) {
    result += text;
  }
  return result;
}

const Definitions countdown{{{"f(k)"}, {"if(k = 0, L, L*f(k - 1))"}}};

TEST(LanguageErrors, Names) {
  EXPECT_EQ(told("σ + sigam"), "5: unknown name 'sigam'. Did you mean 'sigma'?");
  EXPECT_EQ(told("if(1 < 2, 1, sqr(L))"), "14: unknown function 'sqr'. Did you mean 'sqrt'?");
  EXPECT_EQ(told("σL"), "1: unknown name 'sigmaL'. For a product, write sigma*L");
  EXPECT_EQ(told("ln(L)"), "1: unknown function 'ln'. Write log(x)");
  EXPECT_EQ(told("L(1 + n)"), "1: 'L' is not a function. For a product, write L*(...)");
  EXPECT_EQ(told("f(1, 2)", countdown), "1: 'f' takes 1 argument, not 2. Write f(k)");
  EXPECT_EQ(told("max(L)"), "1: 'max' takes 2 or more arguments, not 1");
}

TEST(LanguageErrors, Syntax) {
  EXPECT_EQ(told("2*(L + (1)"), "3: this '(' is never closed. Add a ')'");
  EXPECT_EQ(told("(L) + 1)"), "8: this ')' closes no bracket. Remove it, or add a '(' before it");
  EXPECT_EQ(told("1/2L"),
            "4: an operator is missing between '2' and 'L'. For a product, write 2*L");
  EXPECT_EQ(told("√2"), "2: the argument of 'sqrt' needs brackets. Write sqrt(...)");
  EXPECT_EQ(told("1 + log L"), "9: the argument of 'log' needs brackets. Write log(...)");
  EXPECT_EQ(told("0,5"), "2: a comma is not a decimal point. Write 0.5");
  EXPECT_EQ(told("|L|"), "1: '|' is not part of the language. Write abs(x) for |x|");
  EXPECT_EQ(told("L +"), "4: the formula ends after '+'");
  EXPECT_EQ(told(""), "1: the formula is empty");
  EXPECT_EQ(told("σ + ∞"),
            "5: the character U+221E is not part of the language. Leave out the bound: every "
            "variable is finite");
  EXPECT_EQ(told("L + \xFF"), "5: the text is not UTF-8");
}

TEST(LanguageErrors, HintsDoNotMislead) {
  EXPECT_EQ(told("momentum"), "1: unknown name 'momentum'. Declare it as a variable, or define it");
  EXPECT_THAT(told("log(L, 2)"), HasSubstr("write log(x)/log(b)"));
  EXPECT_THAT(told("ceil(L)"), HasSubstr("an integer n in its place"));
  EXPECT_THAT(told("if(L => 0, 1, 2)"), HasSubstr("write '>='"));
  EXPECT_THAT(told("\frac{L}{2}"), HasSubstr("not LaTeX"));
}

TEST(LanguageErrors, Types) {
  EXPECT_THAT(told("1 + (L < 2)"), HasSubstr("6: this is a condition, where a number is needed"));
  EXPECT_THAT(told("if(L, 1, 2)"), HasSubstr("4: this is a number, where a condition is needed"));
  EXPECT_EQ(told("sum(i, 1, L, i)"),
            "11: the bounds of a sum must be integers. Declare the variables in them as integers");
}

TEST(LanguageErrors, Heads) {
  EXPECT_EQ(told("1", {{{"f(0)"}, {"1"}}}),
            "3: a parameter must be a name. Define f(n) once, as if(n = 0, ..., ...)");
  EXPECT_EQ(told("1", {{{"f(a, a)"}, {"1"}}}), "6: two parameters are called 'a'");
  EXPECT_EQ(told("1", {{{"exp(a)"}, {"1"}}}), "1: 'exp' is built in. Choose another name");
  EXPECT_EQ(told("1", {{{"μ"}, {"1"}}, {{"mu"}, {"2"}}}), "1: 'mu' is defined twice");
  const Scope scope(Definitions{{{"m"}, {"typo"}}});
  EXPECT_THROW(scope.variable({"m"}), FormulaError);
  EXPECT_THROW(scope.check_definitions({"L"}), FormulaError);
}

TEST(LanguageErrors, PointIntoTheDefinitionAtFault) {
  const FormulaError error = fault("m", {{{"m", 7}, {"σ·typo", 8}}}).value();
  EXPECT_EQ(error.source.tag, 8);
  EXPECT_EQ(error.column, 3);
}

TEST(LanguageErrors, DefinitionsThatNeverEnd) {
  EXPECT_EQ(told("a", {{{"a"}, {"1 + b"}}, {{"b"}, {"a"}}}),
            "5: the definition of 'a' never ends: it always needs itself. "
            "Give it a first case, as in if(n = 0, ..., ...)");
  EXPECT_EQ(told("g(n)", {{{"g(k)"}, {"if(k = 0, 1, g(k))"}}}),
            "14: the definition of 'g' never ends: it needs itself with the same arguments");
  EXPECT_THAT(told("f(-n)", countdown), HasSubstr("the definition of 'f' never ends, or not"));
  EXPECT_THAT(told("f(L)", countdown), HasSubstr("'f' recurses on a real, so it never ends"));
}

TEST(LanguageLimits, OfTheText) {
  EXPECT_EQ(told("L" + repeated(" ", limits::formula_bytes - 1)), "accepted");
  EXPECT_EQ(told("L" + repeated(" ", limits::formula_bytes)),
            "1: the formula is longer than 100000 bytes");
  EXPECT_EQ(told(repeated("a", 101)), "1: a name may have at most 100 characters");
  EXPECT_EQ(told("1e9999"), "accepted");
  for (const std::string& number : {std::string("1e10000"), repeated("1", 2001)}) {
    EXPECT_EQ(told(number),
              "1: a number may have at most 2000 characters, and an exponent up to 9999");
  }
}

TEST(LanguageLimits, OfNesting) {
  EXPECT_EQ(told(repeated("(", 200) + "L" + repeated(")", 200)), "accepted");
  for (const char* opening : {"(", "-", "+", "L^", "abs(", "not ", "L < 1 => "}) {
    EXPECT_THAT(told(repeated(opening, 201) + "L"), HasSubstr("nested more than 200 deep"));
  }
}

TEST(LanguageLimits, OfDefinitions) {
  Definitions definitions;
  while (definitions.size() < limits::definitions) {
    definitions.push_back({{"a" + std::to_string(definitions.size())}, {"1"}});
  }
  EXPECT_EQ(told("a999", definitions), "accepted");
  definitions.push_back({{"b"}, {"1"}});
  EXPECT_EQ(told("b", definitions), "1: there are more than 1000 definitions");
}

TEST(LanguageLimits, OfUnrolling) {
  EXPECT_EQ(told("f(100)", countdown), "accepted");
  EXPECT_THAT(told("f(1024)", countdown), HasSubstr("the limit is 1024 calls"));
  EXPECT_EQ(told("1 + sum(i, 1, 1e30, L)"), "5: writing this out takes more than 1000000 steps");
  const std::string body = "if(k = 0, L, sin(g(k - 1)*L + L)" + repeated("/L", 30) + ")";
  EXPECT_THAT(told("g(100)", {{{"g(k)"}, {body}}}), HasSubstr("more than 3200 operations deep"));
}

TEST(LanguageLimits, OfNumbers) {
  EXPECT_EQ(told("10^99999"), "accepted");
  EXPECT_EQ(told("10^100010"), "1: this number has more than 100000 digits");
  EXPECT_EQ(told("9^9^9^9"), "3: this number has more than 100000 digits");
}

TEST(LanguageLimits, ALimitThatAVariableReachesIsNoFaultOfTheFormula) {
  EXPECT_THROW(fault("sum(i, 1, 1e9*n, L)"), TooLong);
  EXPECT_THROW(Scope(countdown).number({"f(n)"}, {"L", "n"})({1, 5000}), TooLong);
}

}  // namespace
}  // namespace sgdcheck::language
