#include <sgdcheck/engine/numbers/representation.hpp>

#include <stdexcept>
#include <utility>

namespace sgdcheck {
namespace {

mpz_srcptr top(const Rational& value) { return mpq_numref(value.backend().data()); }
mpz_srcptr bottom(const Rational& value) { return mpq_denref(value.backend().data()); }
bool fits_double(mpz_srcptr integer) { return mpz_sizeinbase(integer, 2) <= 53; }

PreciseBall rounded(const Rational& value) {
  Precise result;
  const bool inexact = mpfr_set_q(result.backend().data(), value.backend().data(), MPFR_RNDN) != 0;
  return inexact ? PreciseBall::rounded(result, 0) : PreciseBall{result, 0};
}

}  // namespace

std::size_t bits(const Rational& value) {
  return mpz_sizeinbase(top(value), 2) + mpz_sizeinbase(bottom(value), 2);
}

Real Representation::make(Rational value) {
  if (mpz_cmp_ui(bottom(value), 1) == 0 && fits_double(top(value))) {
    return make_small(mpz_get_d(top(value)));
  }
  if (bits(value) > max_exact_bits) {
    return make(rounded(value));
  }
  Real result;
  result.payload_ = std::make_shared<const Rational>(std::move(value));
  return result;
}

Real Representation::make(const PreciseBall& ball) {
  Real result;
  result.arithmetic_ = Arithmetic::precise;
  result.payload_ = std::make_shared<const PreciseBall>(ball);
  return result;
}

Real Representation::make(Term term) {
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

PreciseBall Representation::precise(const Real& a) {
  if (a.is_symbolic()) {
    throw std::logic_error("a term has no value");
  }
  if (!a.payload_) {
    return {a.value_, a.error_};
  }
  return a.is_exact() ? rounded(*static_cast<const Rational*>(a.payload_.get()))
                      : *static_cast<const PreciseBall*>(a.payload_.get());
}

FloatingBall Representation::floating(const Real& a) {
  if (!a.payload_) {
    return inline_ball(a);
  }
  if (a.is_exact()) {
    const auto& value = *static_cast<const Rational*>(a.payload_.get());
    if (fits_double(top(value)) && fits_double(bottom(value))) {
      return FloatingBall::rounded(mpz_get_d(top(value)) / mpz_get_d(bottom(value)), 0);
    }
  }
  const PreciseBall ball = precise(a);
  if (ball.is_surely_zero()) {
    return {0, 0};
  }
  return FloatingBall::rounded_nonzero(static_cast<double>(ball.value),
                                       static_cast<double>(ball.error));
}

Real recentred(const Real& a, const Real& radius) {
  return Representation::make(
      PreciseBall{Representation::precise(a).value, Representation::precise(radius).size()});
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
      return Representation::make(Representation::precise(*this));
    case Arithmetic::floating:
      return Representation::make(Representation::floating(*this));
    default:
      return Representation::make(Term{Op::constant, {*this}});
  }
}

}  // namespace sgdcheck
