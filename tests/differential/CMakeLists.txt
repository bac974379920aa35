find_program(SGDCHECK_PYTHON python3 DOC "Python 3.11 or later")
if(SGDCHECK_PYTHON)
  add_test(NAME differential/claims COMMAND ${SGDCHECK_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/differential_test.py
                                            $<TARGET_FILE:sgdcheck> --claims 300 --seed 1)
else()
  add_test(NAME differential/claims COMMAND ${CMAKE_COMMAND} -E echo "Skipped: this test needs python3")
endif()
set_tests_properties(differential/claims PROPERTIES LABELS unit SKIP_REGULAR_EXPRESSION "Skipped: this test needs")
