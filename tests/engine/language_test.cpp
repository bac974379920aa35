#include <gtest/gtest.h>

#include <sgdcheck/engine/evidence/judge.hpp>
#include <sgdcheck/engine/language/scope.hpp>

namespace sgdcheck::language {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

const std::vector<std::string> names{"x", "gamma", "L"};

// At x = 2, gamma = 1/4 and L = 0.
void expect_values(const Pairs& cases, const Scope& scope = Scope()) {
  for (const auto& [formula, value] : cases) {
    EXPECT_EQ(to_string(scope.number({formula}, names)({2, ratio(1, 4), 0})), value) << formula;
  }
}

void expect_truth(Truth truth, const std::vector<std::string>& formulas,
                  const Scope& scope = Scope()) {
  for (const std::string& formula : formulas) {
    const Statement statement = scope.condition({formula}, names)({Real::floating(2), 1, 0});
    EXPECT_EQ(judge(statement), truth) << formula;
  }
}

std::string written_out(const std::string& condition) {
  const Vector terms{Real::variable("x"), Real::variable("gamma"), Real::variable("L")};
  return to_string(Scope().condition({condition}, names)(terms));
}

TEST(Language, ArithmeticHasTheUsualPrecedence) {
  expect_values({{"1 + 2*3", "7"},
                 {"(1 + 2)*3", "9"},
                 {"7 - 2 - 1", "4"},
                 {"8/4/2", "1"},
                 {"1/2*x", "1"},
                 {"-x^2", "-4"},
                 {"(-x)^2", "4"},
                 {"2^3^2", "512"},
                 {"2**3**2", "512"},
                 {"2*3**2", "18"},
                 {"x^-1*4", "2"},
                 {"2^-x^2", "1/16"},
                 {"1 - -x", "3"},
                 {"+x", "2"},
                 {"0^0", "1"},
                 {"L^L", "1"}});
}

TEST(Language, DecimalsAreExact) {
  expect_values({{"0.1", "1/10"},
                 {"0.1 + 0.2 - 0.3", "0"},
                 {".5", "1/2"},
                 {"2.", "2"},
                 {"010", "10"},
                 {"1e-3", "1/1000"},
                 {"2.5E+2", "250"}});
}

TEST(Language, ALongRunKeepsEachSign) {
  std::string difference = "100";
  std::string quotient = "2^100";
  for (int i = 0; i < 99; ++i) {
    difference += " - 1";
    quotient += "/x";
  }
  expect_values({{difference, "1"}, {quotient, "2"}});
}

TEST(Language, FunctionsHaveTheirValues) {
  expect_values({{"sqrt(gamma)", "1/2"},
                 {"abs(1 - x)", "1"},
                 {"min(3, x, 5)", "2"},
                 {"max(x, 3)", "3"},
                 {"if(x > 1, 5, 1/L)", "5"},
                 {"if(x < 1, 1/L, 6)", "6"}});
  expect_truth(Truth::yes,
               {"7.389 < exp(x) < 7.390", "0.693 < log(x) < 0.694", "0.909 < sin(x) < 0.910",
                "-0.417 < cos(x) < -0.416", "0.964 < tanh(x) < 0.965", "1.107 < atan(x) < 1.108",
                "3.14159 < pi < 3.14160", "1.414 < x^0.5 < 1.415"});
}

TEST(Language, AnIrrationalConstantStaysATerm) {
  EXPECT_EQ(written_out("x < sqrt(2)"), "x < sqrt(2)");
}

TEST(Language, SumsIncludeBothBounds) {
  expect_values({{"sum(i, 1, 100, i)", "5050"},
                 {"sum(i, -1, x, x^i)", "15/2"},
                 {"sum(i, 1, 0, 1/L)", "0"},
                 {"sum(i, 1, 3, sum(j, 1, i, j))", "10"},
                 {"sum(x, 1, x + 1, x) + x", "8"}});
}

TEST(Language, RelationsChain) {
  expect_truth(Truth::yes, {"1 < x <= 2", "3 > x >= 2", "x = 2 == x", "1 != x != 1"});
  expect_truth(Truth::no, {"1 < x < 2", "3 < x < 4", "x > 2", "x != 2"});
}

TEST(Language, ConnectivesBindEverMoreLoosely) {
  EXPECT_EQ(written_out("not x < 1 and x < 2 or x < 3 => x < 4 <=> x < 5"),
            "((((not x < 1) and x < 2) or x < 3) => x < 4) <=> x < 5");
  EXPECT_EQ(written_out("x < 1 <=> x < 2 => x < 3 or x < 4 and not x < 5"),
            "x < 1 <=> (x < 2 => (x < 3 or (x < 4 and (not x < 5))))");
  EXPECT_EQ(written_out("x < 1 => x < 2 => x < 3"), "x < 1 => (x < 2 => x < 3)");
  EXPECT_EQ(written_out("x < 1 <=> x < 2 <=> x < 3"), "(x < 1 <=> x < 2) and (x < 2 <=> x < 3)");
}

TEST(Language, ConnectivesGuardFromLeftToRight) {
  expect_truth(Truth::yes, {"-x < 0 or sqrt(-x) < 1", "L != 0 => 1/L > 0",
                            "not (L != 0 and 1/L > 0)", "if(L = 0, x = 2, 1/L > 0)"});
  expect_truth(Truth::undefined, {"sqrt(-x) < 1 or -x < 0", "1/L > 0 and L != 0", "0/L = 0"});
}

TEST(Language, DefinitionsTakeArgumentsAndRecur) {
  const Scope scope({{{"q(l)"}, {"(1 - gamma*l)^2"}},
                     {{"m"}, {"max(q(x), q(L))"}},
                     {{"gap(x, y)"}, {"x - y"}},
                     {{"fib(n)"}, {"if(n < 2, n, fib(n - 1) + fib(n - 2))"}},
                     {{"even(n)"}, {"n = 0 or not even(n - 1)"}}});
  expect_values(
      {{"q(x)", "1/4"}, {"m", "1"}, {"gap(5, x)", "3"}, {"fib(90)", "2880067194370816120"}}, scope);
  expect_truth(Truth::yes, {"even(4)", "not even(3)"}, scope);
}

TEST(Language, CallsTheLibrary) {
  const Scope scope({}, {{"pl.gap", {"a", "b"}, [](const Vector& v) { return v[0] - v[1]; }}});
  expect_values({{"pl.gap(x, gamma)", "7/4"}}, scope);
}

TEST(Language, PastedSymbolsMeanWhatTheySay) {
  for (const auto& [pasted, plain] :
       Pairs{{"0 ≤ γ·L − 2×x ≠ 1", "0 <= gamma*L - 2*x != 1"},
             {"𝛾 ≥ 𝑥÷𝐿", "gamma >= x/L"},
             {"γ²·L⁻¹ < x¹⁰ + √(π)", "gamma^2*L^-1 < x^10 + sqrt(pi)"},
             {"¬x<1∧x<2∨x<3⇒x<4⇔x<5", "not x<1 and x<2 or x<3 => x<4 <=> x<5"},
             {"\uFEFFx\u00A0<\r\n\t1", "x < 1"}}) {
    EXPECT_EQ(written_out(pasted), written_out(plain));
  }
  for (const auto& [pasted, plain] : Pairs{{"γ₁", "gamma1"},
                                           {"\u00B5", "mu"},
                                           {"\u03BC", "mu"},
                                           {"σ", "sigma"},
                                           {"ω", "omega"},
                                           {"Σ", "Sigma"},
                                           {"𝜔", "omega"},
                                           {"𝛺", "Omega"},
                                           {"ϕ", "phi"}}) {
    EXPECT_EQ(Scope().variable({pasted}), plain);
  }
}

}  // namespace
}  // namespace sgdcheck::language
