#include <map>
#include <random>

#include <gtest/gtest.h>

#include <sgdcheck/engine/evidence/judge.hpp>
#include <sgdcheck/engine/evidence/solver.hpp>
#include <sgdcheck/engine/language/scope.hpp>
#include <sgdcheck/engine/numbers/tape.hpp>

namespace sgdcheck::language {
namespace {

using Strings = std::vector<std::string>;

const Strings names{"x", "y"};
const Vector terms{Real::variable("x"), Real::variable("y")};

// In these patterns # is a number and @ a condition.
const Strings rational{"# + #",     "# - #",       "#*#",    "#/#",    "(# + #)",
                       "(-#)",      "(#)^2",       "(#)^-1", "abs(#)", "min(#, #)",
                       "max(#, #)", "if(@, #, #)", "(#)^0",  "-(#)^3", "sum(i, 1, 2, i*#)"};
const Strings transcendental{"exp(#)", "log(#)", "sin(#)", "cos(#)", "tanh(#)", "atan(#)", "x^(#)"};
const Strings relations{"# < #", "# <= #", "# = #", "# != #", "# > #", "# >= # > #"};
const Strings connectives{"not @", "@ and @", "(@ or @)", "(@ => @)", "(@ <=> @)", "if(@, @, @)"};

class Writer {
 public:
  explicit Writer(const Strings& more_patterns = {}) {
    patterns_.insert(patterns_.end(), more_patterns.begin(), more_patterns.end());
  }

  std::string write(const std::string& pattern, int depth) {
    std::string text;
    for (const char c : pattern) {
      if (c == '#') {
        text += depth <= 0 || random_() % 5 == 0 ? pick({"x", "y", "x", "y", "0", "1", "2", "0.3"})
                                                 : write(pick(patterns_), depth - 1);
      } else if (c == '@') {
        text += write(pick(depth <= 1 || random_() % 2 == 0 ? relations : connectives), depth - 1);
      } else {
        text += c;
      }
    }
    return text;
  }

  // Few values, so that ties and poles are common.
  Vector point() { return {coordinate(), coordinate()}; }

 private:
  std::string pick(const Strings& choices) { return choices[random_() % choices.size()]; }
  Real coordinate() {
    const int numerator = static_cast<int>(random_() % 9) - 4;
    return Real(numerator) / (1 + random_() % 3);
  }

  std::mt19937 random_{1};
  Strings patterns_ = rational;
};

Vector rounded(const Vector& point) {
  return {point[0].in(Arithmetic::floating), point[1].in(Arithmetic::floating)};
}

// 1 where the condition holds, 0 where it does not, or `undefined`.
std::string truth_at(const Statement& condition, const Vector& point) {
  return to_string(Tape(terms, {select(condition, 1, 0)})(point)[0]);
}

// Parsing settles a condition between constants, which may shorten the text but not change a value.
TEST(LanguageProperties, APrintedTermParsesToItself) {
  Writer writer(transcendental);
  for (int i = 0; i < 1000; ++i) {
    const std::string formula = writer.write("#", 4);
    const Real term = Scope().number({formula}, names)(terms);
    const Real again = Scope().number({to_string(term)}, names)(terms);
    if (to_string(term).find("if(") == std::string::npos) {
      ASSERT_EQ(to_string(again), to_string(term)) << formula;
    }
    const Vector values = Tape(terms, {term, again})(rounded(writer.point()));
    ASSERT_EQ(to_string(values[1]), to_string(values[0])) << formula;
  }
}

TEST(LanguageProperties, APrintedStatementParsesToItself) {
  Writer writer;
  int unchanged = 0;
  for (int i = 0; i < 500; ++i) {
    const std::string formula = writer.write("@", 4);
    const Statement statement = Scope().condition({formula}, names)(terms);
    const Statement again = Scope().condition({to_string(statement)}, names)(terms);
    unchanged += to_string(again) == to_string(statement) ? 1 : 0;
    for (const Vector& point : {writer.point(), writer.point(), writer.point()}) {
      ASSERT_EQ(truth_at(again, point), truth_at(statement, point)) << formula;
    }
  }
  EXPECT_GT(unchanged, 450);
}

TEST(LanguageProperties, TheRationalValueLiesWithinTheErrorOfTheFloatingOne) {
  Writer writer;
  int compared = 0;
  for (int i = 0; i < 2000; ++i) {
    const std::string formula = writer.write("#", 4);
    const Number number = Scope().number({formula}, names);
    const Vector point = writer.point();
    const Real exact = Tape({}, {number(point)})({})[0];
    const Real floating = number(rounded(point));
    const Order order = compare(exact, floating);
    SCOPED_TRACE(formula + " at " + to_string(point[0]) + ", " + to_string(point[1]));
    ASSERT_TRUE(order != Order::less && order != Order::greater);
    if (compare(floating, floating) == Order::undefined) {
      ASSERT_FALSE(exact.is_exact());
    }
    compared += order == Order::equal || order == Order::tied ? 1 : 0;
  }
  EXPECT_GT(compared, 1000);
}

Truth ask_solver(Solver& solver, const Statement& statement, const Vector& point) {
  for (const auto& [sought, truth] : {std::pair(Query::Sought::true_goal, Truth::yes),
                                      {Query::Sought::false_goal, Truth::no},
                                      {Query::Sought::undefined_goal, Truth::undefined}}) {
    if (solver.solve({terms, equal(terms, point), statement, sought}).status ==
        Answer::Status::found) {
      return truth;
    }
  }
  return Truth::unresolved;
}

TEST(LanguageProperties, TheSolverTheRationalsAndTheDoublesGiveOneTruth) {
  Writer writer({"sqrt(#)"});
  Solver solver;
  std::map<Truth, int> seen;
  for (int i = 0; i < 200; ++i) {
    const std::string formula = writer.write("@", 4);
    const Condition condition = Scope().condition({formula}, names);
    const Vector point = writer.point();
    SCOPED_TRACE(formula + " at " + to_string(point[0]) + ", " + to_string(point[1]));
    const Truth truth = ask_solver(solver, condition(terms), point);
    ASSERT_NE(truth, Truth::unresolved);
    ++seen[truth];
    if (formula.find("sqrt") == std::string::npos) {
      ASSERT_EQ(truth_at(condition(point), point), truth == Truth::undefined ? "undefined"
                                                   : truth == Truth::yes     ? "1"
                                                                             : "0");
    }
    const Truth floating = judge(condition(rounded(point)));
    if (floating != Truth::open && floating != Truth::unresolved) {
      ASSERT_EQ(floating, truth);
    }
  }
  for (const Truth truth : {Truth::yes, Truth::no, Truth::undefined}) {
    EXPECT_GT(seen[truth], 10);
  }
}

}  // namespace
}  // namespace sgdcheck::language
