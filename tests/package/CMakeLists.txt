# Linked as a user's tests are, without the papers' claims.
add_executable(sgdcheck_bridge_tests bridge_test.cpp)
sgdcheck_compile_options(sgdcheck_bridge_tests)
target_compile_options(sgdcheck_bridge_tests PRIVATE -O0)
target_link_libraries(sgdcheck_bridge_tests PRIVATE sgdcheck::gtest GTest::gmock GTest::gtest_main)
# The suites named Faulty* must fail, and the others run them to see how.
gtest_discover_tests(sgdcheck_bridge_tests TEST_FILTER "-Faulty*" DISCOVERY_MODE PRE_TEST
                     PROPERTIES LABELS unit)

# Debugging information names the sources, and sanitized libraries need their runtime.
if(PROJECT_IS_TOP_LEVEL AND CMAKE_BUILD_TYPE STREQUAL Release AND NOT SGDCHECK_SANITIZE)
  add_test(NAME package/from-archive
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/from_archive ${PROJECT_BINARY_DIR})
  set_tests_properties(package/from-archive PROPERTIES
    LABELS package ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
endif()
