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
