#include <sgdcheck/cli/inputs/rehearsal.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include <sgdcheck/cli/inputs/text_file.hpp>
#include <sgdcheck/engine/conjecture/instance.hpp>
#include <sgdcheck/engine/evidence/judge.hpp>
#include <sgdcheck/engine/numbers/matrix.hpp>
#include <sgdcheck/engine/numbers/tape.hpp>

namespace sgdcheck::cli {
namespace {

bool is_symbolic(const Statement& statement) {
  return std::ranges::any_of(relations_of(statement), [](const Statement* relation) {
    return relation->left.is_symbolic() || relation->right.is_symbolic();
  });
}

bool mentions(const Statement& relation, const std::vector<std::string>& names) {
  std::set<const Term*> seen{nullptr};
  std::vector<const Term*> pending{relation.left.term(), relation.right.term()};
  while (!pending.empty()) {
    const Term* term = pending.back();
    pending.pop_back();
    if (!seen.insert(term).second) {
      continue;
    }
    if (term->op == Op::variable && std::ranges::count(names, term->name) > 0) {
      return true;
    }
    for (const Real& operand : term->operands) {
      pending.push_back(operand.term());
    }
  }
  return false;
}

class Rehearsal {
 public:
  Rehearsal(const WrittenClaim& written, const Conjecture& conjecture)
      : written_(written), conjecture_(conjecture) {}

  /// Tries the integers first, first + step, ... Returns false if the hypotheses exclude them.
  bool at(int first, int step) {
    values_ = variables_named(written_.reals);
    place_.clear();
    for (const std::string& name : written_.integers) {
      place_ += fmt::format("{} {} = {}", place_.empty() ? " at" : ",", name, first);
      values_.emplace_back(first);
      first += step;
    }
    for (std::size_t i = 0; i < written_.given.size(); ++i) {
      const Statement hypothesis = unroll(conjecture_.given[i], written_.given[i]);
      // One that ties the integers to the reals may exclude these, so they prove nothing.
      if (is_never_met(hypothesis) ||
          (is_symbolic(hypothesis) && ties_integers_to_reals(conjecture_.given[i]))) {
        return false;
      }
    }
    unroll(conjecture_.holds, written_.holds);
    return true;
  }

 private:
  Statement unroll(const Conjecture::Formula& formula, const language::Source& source) const {
    try {
      return formula(values_);
    } catch (const language::FormulaError& error) {
      if (place_.empty()) {
        throw;
      }
      const std::size_t offset =
          error.source.text.size() - skip_characters(error.source.text, error.column - 1).size();
      throw language::FormulaError(error.source, offset, error.cause + "," + place_, error.mend);
    } catch (const std::exception& error) {
      throw language::FormulaError(
          source, 0, fmt::format("this cannot be written out{}: {}", place_, error.what()),
          "A recursion needs a case that ends it, and hypotheses that lead to that case");
    }
  }

  // Whether one of its relations has both a real and an integer in it.
  bool ties_integers_to_reals(const Conjecture::Formula& hypothesis) const {
    const Vector variables =
        sgdcheck::joined(variables_named(written_.reals), variables_named(written_.integers));
    try {
      const Statement statement = hypothesis(variables);
      return std::ranges::any_of(relations_of(statement), [&](const Statement* relation) {
        return mentions(*relation, written_.reals) && mentions(*relation, written_.integers);
      });
    } catch (const std::exception&) {
      return true;  // It unrolls over an integer.
    }
  }

  const WrittenClaim& written_;
  const Conjecture& conjecture_;
  Vector values_;
  std::string place_;
};

}  // namespace

Conjecture rehearsed(const WrittenClaim& written, const language::Scope& scope) {
  std::vector<std::string> variables = written.reals;
  variables.insert(variables.end(), written.integers.begin(), written.integers.end());
  Conjecture conjecture{written.reals, written.integers};
  for (const language::Source& hypothesis : written.given) {
    conjecture.given.push_back(scope.condition(hypothesis, variables));
  }
  conjecture.holds = scope.condition(written.holds, variables);

  Rehearsal rehearsal(written, conjecture);
  // Three cases get past the base cases of most recursions.
  int wanted = written.integers.empty() ? 1 : 3;
  for (const int first : {-1, 0, 1, 2, 3, 4, 5, 10, 20, 50, 100}) {
    const bool several = written.integers.size() > 1;
    const bool allowed =
        rehearsal.at(first, 0) || (several && (rehearsal.at(first, 1) || rehearsal.at(first, -1)));
    if (allowed && --wanted == 0) {
      break;
    }
  }
  return conjecture;
}

}  // namespace sgdcheck::cli
