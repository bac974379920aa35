# One ctest entry per claim. ctest itself includes this file, and asks the tests for the claims.

# At configure time: has ctest discover the claims of `target` whenever it starts.
function(sgdcheck_discover_claims target)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}_claims.cmake)
  file(GENERATE OUTPUT ${script} CONTENT
    "include(\"${CMAKE_CURRENT_FUNCTION_LIST_FILE}\")
     sgdcheck_add_claim_tests(\"$<TARGET_FILE:${target}>\")\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script})
endfunction()

# At ctest time: reads the lines that tests/claims_test.cpp lists, such as
#   HasItsExpectedVerdict/3  # GetParam() = pl/step-bound solver holds
function(sgdcheck_add_claim_tests program)
  set(suite Registry/ClaimTest)
  execute_process(COMMAND ${program} --gtest_list_tests --gtest_filter=${suite}.*
                  OUTPUT_VARIABLE listing)
  set(pattern "([^ \n]+)  # GetParam\\(\\) = (([^/ ]+)[^ ]*) ([a-z]+) ([a-z]+)")
  string(REGEX MATCHALL "${pattern}" lines "${listing}")
  if(NOT lines)
    message(FATAL_ERROR "${program} lists no claims. Has it been built?")
  endif()
  foreach(line IN LISTS lines)
    string(REGEX MATCH "${pattern}" line "${line}")
    add_test(${CMAKE_MATCH_2} ${program} --gtest_filter=${suite}.${CMAKE_MATCH_1})
    set_tests_properties(${CMAKE_MATCH_2} PROPERTIES
      LABELS "claim;${CMAKE_MATCH_3};${CMAKE_MATCH_4};${CMAKE_MATCH_5}")
  endforeach()
endfunction()
