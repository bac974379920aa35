#pragma once

#include <gmp.h>
#include <mpfr.h>

#include <flint/fmpq.h>
#include <boost/multiprecision/gmp.hpp>

// Rationals, and FLINT's C types with destructors. Internal to the engine: it is slow to compile.
namespace sgdcheck {

// Without expression templates, which dangle behind `auto`.
namespace mp = boost::multiprecision;
using Integer = mp::number<mp::gmp_int, mp::et_off>;
using Rational = mp::number<mp::gmp_rational, mp::et_off>;

inline std::size_t bits(const Rational& value) {
  return mpz_sizeinbase(mpq_numref(value.backend().data()), 2) +
         mpz_sizeinbase(mpq_denref(value.backend().data()), 2);
}

/// Owns one of FLINT's structs, and converts to the pointer that its functions take.
template <class Struct, void (*init)(Struct*), void (*clear)(Struct*)>
class Owned {
 public:
  Owned() { init(&data_); }
  Owned(Owned&& other) noexcept : Owned() { std::swap(data_, other.data_); }
  Owned& operator=(Owned&& other) noexcept {
    std::swap(data_, other.data_);
    return *this;
  }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { clear(&data_); }

  operator Struct*() { return &data_; }              // NOLINT(*-explicit-*)
  operator const Struct*() const { return &data_; }  // NOLINT(*-explicit-*)
  Struct* operator->() { return &data_; }
  const Struct* operator->() const { return &data_; }

 private:
  Struct data_{};
};

// FLINT's own are `static inline`, and so cannot be arguments of a template in a header.
void initialise(fmpq* x);
void release(fmpq* x);
using FlintRational = Owned<fmpq, initialise, release>;

FlintRational to_flint(const Rational& value);
Rational from_flint(const fmpq* value);

}  // namespace sgdcheck
