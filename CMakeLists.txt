cmake_minimum_required(VERSION 3.25)
project(sgdcheck VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Property-based verification of the convergence theory of SGD")

option(SGDCHECK_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SGDCHECK_BENCH "Build the benchmarks" OFF)
option(SGDCHECK_WERROR "Treat warnings as errors" OFF)
option(SGDCHECK_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

if(SGDCHECK_SANITIZE)
  add_compile_options(-O0 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/dependencies.cmake)
include(cmake/layers.cmake)

sgdcheck_layer(engine STATIC)
target_link_libraries(sgdcheck_engine PRIVATE
  Boost::headers Eigen3::Eigen PkgConfig::gmp PkgConfig::mpfr PkgConfig::z3
  TBB::tbb fmt::fmt rapidcheck taocpp::pegtl)

sgdcheck_layer(theory INTERFACE)

sgdcheck_layer(optimizers STATIC USES engine theory)
target_link_libraries(sgdcheck_optimizers PRIVATE Eigen3::Eigen TBB::tbb fmt::fmt hwy::hwy)
# The interpreter needs inlining and tail calls in every kind of build.
set_source_files_properties(optimizers/ensemble/kernel.cpp PROPERTIES COMPILE_OPTIONS -O2)

sgdcheck_layer(fixtures STATIC USES optimizers)
include(cmake/formulas.cmake)

# Claims register themselves, so the linker would drop them from an archive.
sgdcheck_layer(properties OBJECT USES fixtures)
# They spend their time inside the engine, and optimising them would double the build.
target_compile_options(sgdcheck_properties PRIVATE -O0)
target_link_libraries(sgdcheck_properties PRIVATE fmt::fmt)
# These loop over millions of a user's values.
set_source_files_properties(
  properties/conformance/bench.cpp properties/conformance/covariance.cpp
  properties/conformance/replay.cpp PROPERTIES COMPILE_OPTIONS -O2)

add_subdirectory(cli)

if(SGDCHECK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(SGDCHECK_BENCH)
  add_subdirectory(bench)
endif()
