# A project that uses sgdcheck. It builds wherever it is copied to.
cmake_minimum_required(VERSION 3.25)
project(sgdcheck_examples LANGUAGES CXX)

if(SGDCHECK_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(sgdcheck GIT_REPOSITORY ${SGDCHECK_GIT_URL} GIT_TAG ${SGDCHECK_GIT_TAG})
  FetchContent_MakeAvailable(sgdcheck)
elseif(PROJECT_IS_TOP_LEVEL)
  find_package(sgdcheck 0.1 REQUIRED)
endif()

find_package(GTest REQUIRED)
include(GoogleTest)
enable_testing()

add_executable(example_tests momentum_test.cpp own_claim_test.cpp ensmallen_test.cpp)
target_link_libraries(example_tests PRIVATE sgdcheck::gtest GTest::gtest_main)
gtest_discover_tests(example_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS package)

# Searched last, so that a conda environment's other headers do not hide the system's.
find_path(ENSMALLEN_INCLUDE_DIR ensmallen.hpp HINTS $ENV{SGDCHECK_OPTIMIZERS}/include)
if(ENSMALLEN_INCLUDE_DIR)
  set_source_files_properties(ensmallen_test.cpp PROPERTIES
    COMPILE_OPTIONS -idirafter${ENSMALLEN_INCLUDE_DIR})
endif()
