cmake_minimum_required(VERSION 3.25)
project(sgdcheck VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Property-based verification of the convergence theory of SGD")

option(SGDCHECK_PROGRAM "Build the program and the papers' claims" ${PROJECT_IS_TOP_LEVEL})
option(SGDCHECK_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SGDCHECK_BENCH "Build the benchmarks" OFF)
option(SGDCHECK_MPI "Let the program spread its chains over the ranks of Open MPI" OFF)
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
  $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:Eigen3::Eigen>
  PkgConfig::sgdcheck_gmp PkgConfig::sgdcheck_mpfr PkgConfig::sgdcheck_z3 sgdcheck_flint::all
  TBB::tbb fmt::fmt rapidcheck $<BUILD_INTERFACE:taocpp::pegtl>)

sgdcheck_layer(theory INTERFACE)

set(assembler ${PROJECT_SOURCE_DIR}/optimizers/ensemble/native/assembler.cpp)
sgdcheck_layer(optimizers STATIC EXCEPT ${assembler} USES engine theory)
target_link_libraries(sgdcheck_optimizers PRIVATE
  $<BUILD_INTERFACE:Eigen3::Eigen> TBB::tbb fmt::fmt hwy::hwy)
# Vector code needs inlining in every kind of build.
set_source_files_properties(optimizers/ensemble/kernel.cpp PROPERTIES COMPILE_OPTIONS -O2)
if(xbyak_FOUND AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_sources(sgdcheck_optimizers PRIVATE ${assembler})
  target_compile_definitions(sgdcheck_optimizers PRIVATE SGDCHECK_XBYAK)
  target_link_libraries(sgdcheck_optimizers PRIVATE $<BUILD_INTERFACE:xbyak::xbyak>)
endif()

sgdcheck_layer(fixtures STATIC USES optimizers)
include(cmake/formulas.cmake)

# The optimizer laws are apart from the papers' claims, so that users get them without those.
file(GLOB_RECURSE law_sources CONFIGURE_DEPENDS properties/conformance/*.cpp)
sgdcheck_layer(conformance STATIC FOLDER properties ONLY ${law_sources} USES fixtures)
target_link_libraries(sgdcheck_conformance PRIVATE fmt::fmt)

# The part of the program that reads a seed and explains a result, which users' tests share.
set(report_sources program/command program/settings reports/explanation reports/report
                   terminal/layout terminal/style terminal/text)
list(TRANSFORM report_sources REPLACE ".+" "${PROJECT_SOURCE_DIR}/cli/\\0.cpp")
sgdcheck_layer(reports STATIC FOLDER cli ONLY ${report_sources} USES conformance)
target_link_libraries(sgdcheck_reports PRIVATE $<BUILD_INTERFACE:Boost::headers> TBB::tbb fmt::fmt)

# What users link. They bring their own GoogleTest.
add_library(sgdcheck_sgdcheck INTERFACE)
add_library(sgdcheck::sgdcheck ALIAS sgdcheck_sgdcheck)
target_link_libraries(sgdcheck_sgdcheck INTERFACE sgdcheck_conformance sgdcheck_reports)
sgdcheck_layer(gtest INTERFACE FOLDER testing USES sgdcheck)

if(SGDCHECK_PROGRAM OR SGDCHECK_TESTS)
  # Claims register themselves, so the linker would drop them from an archive.
  sgdcheck_layer(properties OBJECT EXCEPT ${law_sources} USES conformance)
  # They spend their time inside the engine, and optimising them would double the build.
  target_compile_options(sgdcheck_properties PRIVATE -O0)

  add_subdirectory(cli)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/package.cmake)
  endif()
endif()

if(SGDCHECK_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples/cpp)
endif()

if(SGDCHECK_BENCH)
  add_subdirectory(bench)
endif()
