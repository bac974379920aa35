#include <sgdcheck/engine/numbers/representation.hpp>

#include <stdexcept>
#include <utility>

#include <sgdcheck/engine/numbers/precision.hpp>
#include <sgdcheck/engine/numbers/work.hpp>

namespace sgdcheck {
namespace {

constexpr int work_of_a_term = 600;

mpz_srcptr top(const Rational& value) { return mpq_numref(value.backend().data()); }
mpz_srcptr bottom(const Rational& value) { return mpq_denref(value.backend().data()); }
bool fits_double(mpz_srcptr integer) { return mpz_sizeinbase(integer, 2) <= 53; }

}  // namespace

Real Representation::make(Rational value) {
  if (mpz_cmp_ui(bottom(value), 1) == 0 && fits_double(top(value))) {
    return make_small(mpz_get_d(top(value)));
  }
  if (bits(value) > precision().exact_bits) {
    return make(Ball::of(value));
  }
  Real result;
  result.payload_ = std::make_shared<const Rational>(std::move(value));
  return result;
}

Real Representation::make(Enclosed enclosed) {
  Real result;
  result.arithmetic_ = Arithmetic::precise;
  result.payload_ = std::make_shared<const Enclosed>(std::move(enclosed));
  return result;
}

Real Representation::make(Ball ball) { return make(Enclosed{std::move(ball)}); }

Real Representation::make(const Algebraic& value) {
  if (std::optional<Rational> rational = value.rational()) {
    return make(std::move(*rational));
  }
  Enclosed enclosed{value.enclosure()};
  enclosed.exact = value;
  return make(std::move(enclosed));
}

Real Representation::make(Term term) {
  work_done() += work_of_a_term;
  Real result;
  result.arithmetic_ = Arithmetic::symbolic;
  result.payload_ = std::make_shared<const Term>(std::move(term));
  return result;
}

const Rational& Representation::rational(const Real& a, std::optional<Rational>& storage) {
  if (!a.is_exact()) {
    throw std::invalid_argument(to_string(a) + " is not exact");
  }
  return a.payload_ ? *static_cast<const Rational*>(a.payload_.get())
                    : storage.emplace(static_cast<std::int64_t>(a.value_));
}

Rational Representation::rational(const Real& a) {
  std::optional<Rational> storage;
  return rational(a, storage);
}

const Ball& Representation::ball(const Real& a, std::optional<Ball>& storage) {
  if (a.is_symbolic()) {
    throw std::logic_error("a term has no value");
  }
  if (!a.payload_) {
    return storage.emplace(Ball::of(inline_value(a)));
  }
  return a.is_exact() ? storage.emplace(Ball::of(*static_cast<const Rational*>(a.payload_.get())))
                      : static_cast<const Enclosed*>(a.payload_.get())->ball;
}

Ball Representation::ball(const Real& a) {
  std::optional<Ball> storage;
  return ball(a, storage).copy();
}

Floating Representation::floating(const Real& a) {
  if (!a.payload_) {
    return inline_value(a);
  }
  if (a.is_exact()) {
    const auto& value = *static_cast<const Rational*>(a.payload_.get());
    if (fits_double(top(value)) && fits_double(bottom(value))) {
      const double quotient = mpz_get_d(top(value)) / mpz_get_d(bottom(value));
      return mpz_popcount(bottom(value)) == 1 ? Floating{quotient, 0}
                                              : Floating::rounded(quotient, 0);
    }
  }
  const WithPrecision enough({.bits = 128});
  std::optional<Ball> storage;
  return ball(a, storage).to_floating();
}

std::optional<Algebraic> Representation::algebraic(const Real& a) {
  if (a.is_exact()) {
    return Algebraic(rational(a));
  }
  return a.arithmetic() == Arithmetic::precise
             ? static_cast<const Enclosed*>(a.payload_.get())->exact
             : std::nullopt;
}

Real Real::from_integer(std::int64_t n) {
  const auto value = static_cast<double>(n);
  return std::abs(value) < Representation::small_limit ? Representation::make_small(value)
                                                       : Representation::make(Rational(n));
}

Real Real::floating(double value, double error) {
  Real result;
  result.value_ = value;
  result.error_ = error;
  result.arithmetic_ = Arithmetic::floating;
  return result;
}

Real Real::variable(std::string name) {
  return Representation::make(Term{Op::variable, {}, std::move(name)});
}

const Term* Real::term() const {
  return is_symbolic() ? static_cast<const Term*>(payload_.get()) : nullptr;
}

double Real::to_double() const { return Representation::floating(*this).value; }

Real Real::in(Arithmetic arithmetic) const {
  if (arithmetic <= arithmetic_) {
    return *this;
  }
  switch (arithmetic) {
    case Arithmetic::precise:
      return Representation::make(Representation::ball(*this));
    case Arithmetic::floating:
      return Representation::make(Representation::floating(*this));
    default:
      return Representation::make(Term{Op::constant, {*this}});
  }
}

}  // namespace sgdcheck
