#pragma once

#include <sgdcheck/engine/numbers/multiprecision.hpp>
// FLINT's headers come before the macros below.
#include <acb.h>
#include <flint/fmpq_mat.h>
#include <flint/fmpq_poly.h>
#include <flint/fmpz_mpoly.h>

// Calcium's algebraic numbers. The headers of its version 0.4 convert from void* as only C does.
namespace sgdcheck {
struct Allocated {
  void* memory;
  template <class T>
  operator T*() const {  // NOLINT(*-explicit-*)
    return static_cast<T*>(memory);
  }
};
}  // namespace sgdcheck

// NOLINTBEGIN(*-macro-usage,*-identifier-naming)
#define flint_malloc(size) (sgdcheck::Allocated{flint_malloc(size)})
#define flint_realloc(memory, size) (sgdcheck::Allocated{flint_realloc(memory, size)})
// NOLINTEND(*-macro-usage,*-identifier-naming)
#include <qqbar.h>
#undef flint_malloc
#undef flint_realloc
