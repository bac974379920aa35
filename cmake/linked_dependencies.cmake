# What a program needs to link our static libraries. The installed package includes this too.
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(rapidcheck REQUIRED)

# The prefixes keep these variables and targets apart from a user's own.
find_package(PkgConfig REQUIRED)
pkg_check_modules(sgdcheck_gmp REQUIRED IMPORTED_TARGET gmp)
pkg_check_modules(sgdcheck_mpfr REQUIRED IMPORTED_TARGET mpfr)
pkg_check_modules(sgdcheck_z3 REQUIRED IMPORTED_TARGET z3)

# Arb and Calcium are libraries of their own beside FLINT 2, and parts of FLINT 3.
if(NOT TARGET sgdcheck_flint::all)
  find_library(SGDCHECK_FLINT_LIBRARY flint REQUIRED)
  find_library(SGDCHECK_ARB_LIBRARY NAMES flint-arb arb flint REQUIRED)
  find_library(SGDCHECK_CALCIUM_LIBRARY NAMES calcium flint REQUIRED)
  find_path(SGDCHECK_FLINT_HEADERS flint/fmpq.h REQUIRED)
  find_path(SGDCHECK_ARB_HEADERS arb.h PATH_SUFFIXES flint REQUIRED)
  find_path(SGDCHECK_CALCIUM_HEADERS qqbar.h PATH_SUFFIXES calcium flint REQUIRED)
  add_library(sgdcheck_flint::all INTERFACE IMPORTED)
  target_include_directories(sgdcheck_flint::all INTERFACE
    ${SGDCHECK_FLINT_HEADERS} ${SGDCHECK_ARB_HEADERS} ${SGDCHECK_CALCIUM_HEADERS})
  target_link_libraries(sgdcheck_flint::all INTERFACE
    ${SGDCHECK_CALCIUM_LIBRARY} ${SGDCHECK_ARB_LIBRARY} ${SGDCHECK_FLINT_LIBRARY})
endif()
