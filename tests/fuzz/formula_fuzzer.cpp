// An input is a formula on one line, then a definition on each further line, as `head:body`.
#include <cstdint>
#include <cstdlib>
#include <sstream>

#include <sgdcheck/engine/conjecture/conjecture.hpp>
#include <sgdcheck/engine/language/scope.hpp>

namespace sgdcheck::language {
namespace {

const std::vector<std::string> names{"x", "gamma", "n"};

// Only a fault in the formula, with a place inside it, or a limit may stop the action.
template <class Action>
void attempt(Action action) {
  try {
    action();
  } catch (const FormulaError& error) {
    if (error.column > error.source.text.size() + 1) {
      std::abort();
    }
  } catch (const TooLong&) {
  }
}

template <class Formula>
void evaluate(const Formula& formula) {
  for (const Vector& values :
       {Vector{Real::variable("x"), Real::variable("gamma"), 3}, Vector{ratio(-3, 2), 0, 2},
        Vector{Real::floating(0.1), Real::floating(1e200), 0}}) {
    attempt([&] { formula(values); });
  }
}

void run(const std::string& input) {
  std::istringstream lines(input);
  Source formula;
  std::getline(lines, formula.text);
  std::vector<Definition> definitions;
  for (std::string head, body; std::getline(lines, head, ':') && std::getline(lines, body);) {
    definitions.push_back({{head}, {body}});
  }
  const Scope scope(definitions,
                    {{"pl.root", {"a", "b"}, [](const Vector& v) { return sqrt(v[0]) / v[1]; }}});
  attempt([&] { scope.variable(formula); });
  attempt([&] { scope.check_definitions(names); });
  attempt([&] { evaluate(scope.number(formula, names)); });
  attempt([&] { evaluate(scope.condition(formula, names)); });
}

}  // namespace
}  // namespace sgdcheck::language

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  sgdcheck::language::attempt([&] { sgdcheck::language::run({data, data + size}); });
  return 0;
}
