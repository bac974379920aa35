#include <sgdcheck/engine/numbers/multiprecision.hpp>

namespace sgdcheck {

void initialise(fmpq* x) { fmpq_init(x); }
void release(fmpq* x) { fmpq_clear(x); }

FlintRational to_flint(const Rational& value) {
  FlintRational result;
  fmpq_set_mpq(result, value.backend().data());
  return result;
}

Rational from_flint(const fmpq* value) {
  Rational result;
  fmpq_get_mpq(result.backend().data(), value);
  return result;
}

}  // namespace sgdcheck
