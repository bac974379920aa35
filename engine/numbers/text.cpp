// Reading and writing numbers and terms.
#include <algorithm>
#include <array>
#include <regex>
#include <stdexcept>

#include <fmt/core.h>

#include <sgdcheck/engine/numbers/representation.hpp>

namespace sgdcheck {
namespace {

using Rep = Representation;

Rational decimal(const std::string& whole, const std::string& fraction, int exponent) {
  Integer digits;  // Not from a string, where a leading 0 means octal.
  mpz_set_str(digits.backend().data(), (whole + fraction).c_str(), 10);
  const int shift = exponent - static_cast<int>(fraction.size());
  const Integer power = mp::pow(Integer(10), static_cast<unsigned>(std::abs(shift)));
  return shift < 0 ? Rational(digits, power) : Rational(digits * power);
}

Rational parse_decimal(const std::string& text) {
  static const std::regex pattern(
      R"( *([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([-+]?0*\d{1,4}))? *)");
  std::smatch match;
  if (!std::regex_match(text, match, pattern)) {
    throw std::invalid_argument("it is not a number such as 2, 0.1, 1e-3 or 1/3");
  }
  const Rational value = decimal(match[2], match[3], match[4].matched ? std::stoi(match[4]) : 0);
  return match[1] == "-" ? -value : value;
}

/// Calls `visit` with each convergent until it returns false.
template <class Visitor>
void expand(Rational rest, Visitor visit) {
  std::array<Integer, 2> tops{0, 1};
  std::array<Integer, 2> bottoms{1, 0};
  while (true) {
    Integer whole;
    mpz_fdiv_q(whole.backend().data(), mpq_numref(rest.backend().data()),
               mpq_denref(rest.backend().data()));
    tops = {tops[1], whole * tops[1] + tops[0]};
    bottoms = {bottoms[1], whole * bottoms[1] + bottoms[0]};
    rest -= whole;
    if (!visit(Rational(tops[1], bottoms[1])) || rest == 0) {
      return;
    }
    rest = 1 / rest;
  }
}

/// Empty if the number is not finite, or so far from 1 that its fraction would be huge.
std::optional<Rational> centre_of(const Real& a) {
  constexpr slong reach = 20'000;
  const Ball ball = Rep::ball(a);
  const arf_srcptr centre = arb_midref(ball.arb);
  if (arf_is_zero(centre) == 0 &&
      (arf_is_finite(centre) == 0 || arf_cmpabs_2exp_si(centre, reach) > 0 ||
       arf_cmpabs_2exp_si(centre, -reach) < 0)) {
    return std::nullopt;
  }
  FlintRational result;
  arf_get_fmpq(result, centre);
  return from_flint(result);
}

/// The digits of the centre that the radius leaves standing. It never looks like an integer.
std::string digits_of(Ball ball, slong most) {
  if (!ball.is_known()) {
    return "unknown";
  }
  if (arb_contains_zero(ball.arb) != 0) {
    return "0.0";
  }
  const auto digits = std::clamp<slong>(arb_rel_accuracy_bits(ball.arb) / 10 * 3, 2, most);
  mag_zero(arb_radref(ball.arb));
  const std::unique_ptr<char, void (*)(void*)> text(
      arb_get_str(ball.arb, digits, ARB_STR_NO_RADIUS), flint_free);
  const std::string_view printed = text.get();
  return std::string(printed) + (printed.find('.') == std::string_view::npos ? ".0" : "");
}

int precedence(const Real& a) {
  if (const Term* term = a.term()) {
    switch (term->op) {
      case Op::constant:
        return precedence(term->operands[0]);
      case Op::add:
      case Op::subtract:
      case Op::negate:
        return 1;
      case Op::multiply:
      case Op::divide:
        return 2;
      case Op::power:
        return 3;
      default:
        return 4;
    }
  }
  const std::string text = to_string(a);
  if (text.starts_with('-')) {
    return 1;
  }
  return text.find('/') == std::string::npos ? 4 : 2;
}

std::string term_text(const Term& term) {
  static constexpr std::array names{"",    "",    "-",    "abs",  "sqrt", "exp", "log",
                                    "sin", "cos", "tanh", "atan", " + ",  " - ", "*",
                                    "/",   "^",   "min",  "max",  " < ",  " = "};
  const std::string name = names.at(static_cast<std::size_t>(term.op));
  const auto operand = [&](std::size_t i, int least_precedence = 0) {
    const std::string text = to_string(term.operands[i]);
    return precedence(term.operands[i]) < least_precedence ? "(" + text + ")" : text;
  };
  switch (term.op) {
    case Op::constant:
      return operand(0);
    case Op::variable:
      return term.name;
    case Op::negate:
      return name + operand(0, 3);
    case Op::add:
    case Op::subtract:
      return operand(0, 1) + name + operand(1, 2);
    case Op::multiply:
    case Op::divide:
      return operand(0, 2) + name + operand(1, 3);
    case Op::power:
      return operand(0, 4) + name + operand(1, 3);
    case Op::min:
    case Op::max:
      return fmt::format("{}({}, {})", name, operand(0), operand(1));
    case Op::if_less:
    case Op::if_equal:
      return fmt::format("if({}{}{}, {}, {})", operand(0), name, operand(1), operand(2),
                         operand(3));
    default:
      return fmt::format("{}({})", name, operand(0));
  }
}

}  // namespace

Real Real::parse(std::string_view text) {
  if (text.size() > 2000) {
    throw std::invalid_argument("a number may have at most 2000 characters");
  }
  const std::size_t slash = text.find('/');
  Rational value = parse_decimal(std::string(text.substr(0, slash)));
  if (slash != std::string_view::npos) {
    const Rational divisor = parse_decimal(std::string(text.substr(slash + 1)));
    if (divisor == 0) {
      throw std::invalid_argument("it divides by zero");
    }
    value /= divisor;
  }
  return Rep::make(value);
}

std::string to_string(const Real& a) {
  if (a.is_symbolic()) {
    return term_text(*a.term());
  }
  if (a.is_exact()) {
    return Rep::rational(a).str();
  }
  if (compare(a, a) == Order::undefined) {
    return "undefined";
  }
  return a.arithmetic() == Arithmetic::floating ? fmt::format("{}", a.to_double())
                                                : digits_of(Rep::ball(a), 25);
}

std::string rounded_text(const Real& a, int digits) {
  static const std::regex trailing_zeros(R"(\.?0*(e.*)?$)");
  return std::regex_replace(digits_of(Rep::ball(a), digits), trailing_zeros, "$1",
                            std::regex_constants::format_first_only);
}

std::string as_root(const Real& a) {
  const std::optional<Algebraic> exact = a.is_exact() ? std::nullopt : Rep::algebraic(a);
  const Algebraic::Definition* definition = exact ? exact->definition() : nullptr;
  if (definition == nullptr) {
    return "";
  }
  const Real x = Real::variable("x");
  Real polynomial;
  for (std::size_t degree = definition->coefficients.size(); degree-- > 0;) {
    const Integer& coefficient = definition->coefficients[degree];
    const Real size = Rep::make(Rational(mp::abs(coefficient)));
    const Real monomial = degree == 0 ? size : size * pow(x, degree);
    if (coefficient != 0) {
      polynomial = coefficient > 0 ? polynomial + monomial : polynomial - monomial;
    }
  }
  return fmt::format("root of {} in [{}, {}]", to_string(polynomial), definition->low.str(),
                     definition->high.str());
}

std::optional<Real> recognise_fraction(const Real& a) {
  if (a.is_exact()) {
    return a;
  }
  const std::optional<Rational> centre = centre_of(a);
  const std::optional<Rational> radius = centre_of(radius_of(a));
  if (!centre || !radius) {
    return std::nullopt;
  }
  std::optional<Real> found;
  expand(*centre, [&](const Rational& fraction) {
    // Any interval of width 1/q² holds a fraction with a denominator near q.
    const Integer q = denominator(fraction);
    if (*radius * q * q * 100'000'000 > 1) {
      return false;
    }
    if (mp::abs(fraction - *centre) <= *radius) {
      found = Rep::make(fraction);
    }
    return !found;
  });
  return found;
}

Vector convergents(const Real& a, int count) {
  Vector result;
  if (const auto value = a.is_exact() ? Rep::rational(a) : centre_of(a)) {
    expand(*value, [&](const Rational& fraction) {
      result.push_back(Rep::make(fraction));
      return std::ssize(result) < count;
    });
  }
  return result;
}

}  // namespace sgdcheck
