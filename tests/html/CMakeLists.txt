# Debian's python3-selenium is for the system's Python, whichever comes first on the path.
find_program(SGDCHECK_BROWSER_PYTHON python3 HINTS /usr/bin DOC "A Python that has Selenium")
if(SGDCHECK_BROWSER_PYTHON)
  add_test(NAME html/pages COMMAND ${SGDCHECK_BROWSER_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/pages_test.py
                                   $<TARGET_FILE:sgdcheck>)
else()
  add_test(NAME html/pages COMMAND ${CMAKE_COMMAND} -E echo "Skipped: this test needs python3")
endif()
set_tests_properties(html/pages PROPERTIES LABELS browser SKIP_REGULAR_EXPRESSION "Skipped: this test needs")
