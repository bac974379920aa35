find_package(Boost 1.74 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(pegtl 3 REQUIRED)
find_package(xbyak QUIET)  # Without it, ensembles are interpreted.
include(${CMAKE_CURRENT_LIST_DIR}/linked_dependencies.cmake)

if(SGDCHECK_PROGRAM OR SGDCHECK_TESTS)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(pugixml REQUIRED)
  find_library(CSV_LIBRARY csv REQUIRED)
  pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET tomlplusplus)
endif()
