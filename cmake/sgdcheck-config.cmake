include(${CMAKE_CURRENT_LIST_DIR}/linked_dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/sgdcheck-targets.cmake)
