#include <sgdcheck/engine/evidence/smt_script.hpp>

#include <cmath>
#include <map>
#include <unordered_map>

#include <fmt/format.h>

#include <sgdcheck/engine/numbers/work.hpp>

namespace sgdcheck {
namespace {

using Kind = Statement::Kind;
/// A literal, or the name of a declaration or a definition.
using Symbol = std::string;

constexpr int max_degree = 256;
constexpr int max_root = 12;
constexpr int work_of_a_definition = 3000;

/// SMT-LIB leaves x/0 unspecified, so every value comes with the condition under which it exists.
struct Encoded {
  Symbol value;
  Symbol defined = "true";
};

Symbol literal(const Real& rational) {
  const std::string size = to_string(abs(rational));
  const std::size_t slash = size.find('/');
  const std::string text =
      slash == std::string::npos
          ? size + ".0"
          : fmt::format("(/ {}.0 {}.0)", size.substr(0, slash), size.substr(slash + 1));
  return compare(rational, 0) == Order::less ? "(- " + text + ")" : text;
}

class Script {
 public:
  explicit Script(const Vector& variables) {
    for (const Real& variable : variables) {
      terms_.emplace(variable.term(), Encoded{declare(fmt::format("x{}", terms_.size()))});
    }
  }

  const std::string& text() const { return text_; }
  void require(const Symbol& condition) { text_ += fmt::format("(assert {})\n", condition); }
  Symbol negation(const Symbol& a) { return define("Bool", "not", {a}); }

  Encoded encode(const Statement& statement) {
    if (statement.is_relation()) {
      const Encoded a = encode(statement.left);
      const Encoded b = encode(statement.right);
      return {relation(statement.kind, a.value, b.value), both(a.defined, b.defined)};
    }
    if (statement.kind == Kind::all || statement.kind == Kind::any) {
      const bool is_all = statement.kind == Kind::all;
      Encoded result{is_all ? "true" : "false"};
      for (const Statement& part : statement.parts) {
        const Encoded next = encode(part);
        const Symbol is_reached = is_all ? result.value : negation(result.value);
        result.defined = both(result.defined, only_if(is_reached, next.defined));
        result.value = define("Bool", is_all ? "and" : "or", {result.value, next.value});
      }
      return result;
    }
    const Encoded a = encode(statement.parts[0]);
    if (statement.kind == Kind::negation) {
      return {negation(a.value), a.defined};
    }
    const Encoded b = encode(statement.parts[1]);
    const bool guards = statement.kind == Kind::implication;
    return {define("Bool", guards ? "=>" : "=", {a.value, b.value}),
            both(a.defined, guards ? only_if(a.value, b.defined) : b.defined)};
  }

 private:
  Symbol declare(const Symbol& name) {
    text_ += fmt::format("(declare-const {} Real)\n", name);
    return name;
  }

  /// Equal expressions get one name.
  Symbol define(const char* sort, const char* function, const std::vector<Symbol>& arguments) {
    work_done() += work_of_a_definition;
    const auto [entry, is_new] =
        names_.try_emplace(fmt::format("({} {})", function, fmt::join(arguments, " ")),
                           fmt::format("t{}", names_.size()));
    if (is_new) {
      text_ += fmt::format("(define-fun {} () {} {})\n", entry->second, sort, entry->first);
    }
    return entry->second;
  }

  /// A variable for what SMT-LIB's polynomials cannot write, pinned by `condition`.
  Symbol auxiliary(const std::string& key, const std::function<Symbol(const Symbol&)>& condition) {
    const auto [entry, is_new] = names_.try_emplace(key, fmt::format("y{}", names_.size()));
    if (is_new) {
      require(condition(declare(entry->second)));
    }
    return entry->second;
  }

  Symbol both(const Symbol& a, const Symbol& b) {
    if (a == "true" || a == b) {
      return b;
    }
    return b == "true" ? a : define("Bool", "and", {a, b});
  }

  Symbol only_if(const Symbol& condition, const Symbol& obligation) {
    return obligation == "true" ? obligation : define("Bool", "=>", {condition, obligation});
  }

  Symbol relation(Kind kind, const Symbol& a, const Symbol& b) {
    if (kind == Kind::near) {
      throw NotAlgebraic("the solver cannot judge `near`");
    }
    return kind == Kind::not_equal ? negation(relation(Kind::equal, a, b))
                                   : define("Bool", symbol(kind).c_str(), {a, b});
  }

  Symbol choice(const Symbol& condition, const Symbol& then, const Symbol& otherwise) {
    return define("Real", "ite", {condition, then, otherwise});
  }

  // Z3 4.8 does not take `^` in nonlinear real arithmetic.
  Symbol repeated_product(const Symbol& base, int count) {
    if (count < 2) {
      return count == 0 ? "1.0" : base;
    }
    return define("Real", "*", std::vector(count, base));
  }

  Encoded quotient(const Encoded& top, const Encoded& bottom) {
    const Symbol is_zero = relation(Kind::equal, bottom.value, "0.0");
    const Symbol value = auxiliary(top.value + " / " + bottom.value, [&](const Symbol& y) {
      const Symbol product = define("Real", "*", {y, bottom.value});
      return define("Bool", "or", {is_zero, relation(Kind::equal, product, top.value)});
    });
    return {value, both(both(top.defined, bottom.defined), negation(is_zero))};
  }

  Encoded root(const Encoded& a, int degree) {
    const Symbol is_negative = relation(Kind::less, a.value, "0.0");
    const Symbol value = auxiliary(fmt::format("{} ^ 1/{}", a.value, degree), [&](const Symbol& y) {
      const Symbol has_sign = relation(Kind::less_equal, "0.0", y);
      const Symbol is_root = relation(Kind::equal, repeated_product(y, degree), a.value);
      return define("Bool", "or", {is_negative, both(has_sign, is_root)});
    });
    return {value, both(a.defined, negation(is_negative))};
  }

  Encoded power(const Encoded& base, const Real& exponent) {
    for (int degree = 1; degree <= max_root && exponent.is_exact(); ++degree) {
      const double count = (exponent * degree).to_double();
      if (std::abs(count) <= max_degree && (exponent * degree).is(static_cast<int>(count))) {
        Encoded result = degree == 1 ? base : root(base, degree);
        result.value = repeated_product(result.value, static_cast<int>(std::abs(count)));
        return count < 0 ? quotient({"1.0"}, result) : result;
      }
    }
    throw NotAlgebraic("the solver takes only small rational constants as exponents");
  }

  Encoded encode_branch(const Term& term, const Encoded& a, const Encoded& b) {
    const Symbol is_met =
        relation(term.op == Op::if_less ? Kind::less : Kind::equal, a.value, b.value);
    const Encoded then = encode(term.operands[2]);
    const Encoded otherwise = encode(term.operands[3]);
    const Symbol where_met = only_if(is_met, then.defined);
    const Symbol taken = both(where_met, only_if(negation(is_met), otherwise.defined));
    return {choice(is_met, then.value, otherwise.value), both(both(a.defined, b.defined), taken)};
  }

  Encoded encode_operation(const Term& term) {
    Encoded a = encode(term.operands.at(0));
    const Encoded b =
        arity(term.op) > 1 && term.op != Op::power ? encode(term.operands[1]) : Encoded{};
    const auto where_both_exist = [&](const Symbol& value) {
      return Encoded{value, both(a.defined, b.defined)};
    };
    switch (term.op) {
      case Op::constant:
        return a;
      case Op::negate:
        return where_both_exist(define("Real", "-", {a.value}));
      case Op::abs: {
        const Symbol is_negative = relation(Kind::less, a.value, "0.0");
        return where_both_exist(choice(is_negative, define("Real", "-", {a.value}), a.value));
      }
      case Op::sqrt:
        return root(a, 2);
      case Op::power:
        return power(a, term.operands[1]);
      case Op::add:
        return where_both_exist(define("Real", "+", {a.value, b.value}));
      case Op::subtract:
        return where_both_exist(define("Real", "-", {a.value, b.value}));
      case Op::multiply:
        return where_both_exist(define("Real", "*", {a.value, b.value}));
      case Op::divide:
        return term.operands[1].is_exact() && !term.operands[1].is(0)
                   ? where_both_exist(define("Real", "/", {a.value, b.value}))
                   : quotient(a, b);
      case Op::min:
        return where_both_exist(choice(relation(Kind::less, a.value, b.value), a.value, b.value));
      case Op::max:
        return where_both_exist(choice(relation(Kind::less, a.value, b.value), b.value, a.value));
      case Op::if_less:
      case Op::if_equal:
        return encode_branch(term, a, b);
      case Op::variable:
      case Op::exp:
      case Op::log:
      case Op::sin:
      case Op::cos:
      case Op::tanh:
      case Op::atan:
        break;
    }
    throw NotAlgebraic("the solver does not know exp, log or trigonometric functions");
  }

  Encoded encode(const Real& term) {
    if (term.is_exact()) {
      return {literal(term)};
    }
    if (!term.is_symbolic()) {
      if (term.arithmetic() == Arithmetic::precise && compare(term, term) == Order::undefined) {
        return {"0.0", "false"};
      }
      throw NotAlgebraic("the solver does not take rounded constants");
    }
    const auto known = terms_.find(term.term());
    if (known != terms_.end()) {
      return known->second;
    }
    return terms_.emplace(term.term(), encode_operation(*term.term())).first->second;
  }

  std::string text_;
  std::unordered_map<const Term*, Encoded> terms_;
  std::map<std::string, Symbol> names_;
};

}  // namespace

std::optional<std::string> smt_script(const Query& query) {
  Script script(query.variables);
  const Encoded hypotheses = script.encode(query.hypotheses);
  const Encoded goal = script.encode(query.goal);
  script.require(hypotheses.defined);
  script.require(hypotheses.value);
  if (query.sought == Query::Sought::undefined_goal) {
    if (goal.defined == "true") {
      return std::nullopt;
    }
    script.require(script.negation(goal.defined));
  } else {
    script.require(goal.defined);
    script.require(query.sought == Query::Sought::true_goal ? goal.value
                                                            : script.negation(goal.value));
  }
  return script.text();
}

}  // namespace sgdcheck
