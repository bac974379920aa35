find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(fuzz)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/(claims_test\\.cpp|(fuzz|package)/[^/]*)$")
if(SGDCHECK_SANITIZE)
  # These repeat the same code for thousands of seeds.
  list(FILTER sources EXCLUDE REGEX "/tests/calibration/[^/]*$")
  # AddressSanitizer has its own allocator, and reserves terabytes of address space.
  list(FILTER sources EXCLUDE REGEX "/tests/cli/out_of_memory_test\\.cpp$")
endif()
add_executable(sgdcheck_tests ${sources})
sgdcheck_compile_options(sgdcheck_tests)
target_compile_options(sgdcheck_tests PRIVATE -O0)
target_include_directories(sgdcheck_tests PRIVATE .)

target_link_libraries(sgdcheck_tests PRIVATE
  sgdcheck::cli sgdcheck::properties GTest::gmock GTest::gtest_main
  Boost::headers TBB::tbb fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml rapidcheck
  PkgConfig::sgdcheck_gmp PkgConfig::sgdcheck_mpfr sgdcheck_flint::all)

add_dependencies(sgdcheck_tests sgdcheck)
set_source_files_properties(claims_test.cpp cli/run_program.cpp PROPERTIES
  COMPILE_DEFINITIONS SGDCHECK_PROGRAM="$<TARGET_FILE:sgdcheck>")

set_source_files_properties(source_tree.cpp PROPERTIES
  COMPILE_DEFINITIONS SGDCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

gtest_discover_tests(sgdcheck_tests
  TEST_FILTER "-Registry/ClaimTest.*" NO_PRETTY_VALUES
  DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
  PROPERTIES LABELS unit)

add_subdirectory(differential)
add_subdirectory(html)
add_subdirectory(minima)
add_subdirectory(package)

if(NOT SGDCHECK_SANITIZE)
  add_library(sgdcheck_claim_tests OBJECT claims_test.cpp)
  sgdcheck_compile_options(sgdcheck_claim_tests)
  target_compile_options(sgdcheck_claim_tests PRIVATE -O0)
  target_link_libraries(sgdcheck_claim_tests PRIVATE sgdcheck::gtest GTest::gtest)
  target_link_libraries(sgdcheck_tests PRIVATE sgdcheck_claim_tests)

  include(${PROJECT_SOURCE_DIR}/cmake/claim_tests.cmake)
  sgdcheck_discover_claims(sgdcheck_tests)
endif()
