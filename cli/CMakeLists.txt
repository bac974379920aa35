file(GLOB mpi_sources CONFIGURE_DEPENDS mpi/*.cpp)

# Commands register themselves, as claims do. The tests link all of this but main.cpp and mpi/.
sgdcheck_layer(cli OBJECT EXCEPT ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp ${mpi_sources} ${report_sources}
               USES properties reports)
target_link_libraries(sgdcheck_cli PRIVATE
  Boost::headers CLI11::CLI11 TBB::tbb fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml
  PkgConfig::sgdcheck_gmp PkgConfig::tomlplusplus ${CSV_LIBRARY} sgdcheck_flint::all)
# Options and reports take no time to speak of, and their libraries are slow to optimise.
target_compile_options(sgdcheck_cli PRIVATE -O0)
# These loop over millions of cells.
set_source_files_properties(
  inputs/csv_file.cpp inputs/csv_header.cpp inputs/csv_number.cpp inputs/csv_rows.cpp
  reports/chains_csv.cpp
  PROPERTIES COMPILE_OPTIONS -O2)
set_source_files_properties(program/command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS SGDCHECK_VERSION="${PROJECT_VERSION}")

find_file(SGDCHECK_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED
          DOC "Chart.js 3, which goes into each HTML report (libjs-chart.js)")
file(GLOB page_files CONFIGURE_DEPENDS html/*)
set(embed_page ${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake)
add_custom_command(OUTPUT html_template.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/html -DCHART_JS=${SGDCHECK_CHART_JS}
          -DOUTPUT=html_template.cpp -P ${embed_page}
  DEPENDS ${page_files} ${SGDCHECK_CHART_JS} ${embed_page} VERBATIM)
target_sources(sgdcheck_cli PRIVATE html_template.cpp)

if(SGDCHECK_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  add_executable(sgdcheck ${mpi_sources})
  target_link_libraries(sgdcheck PRIVATE MPI::MPI_CXX)
else()
  add_executable(sgdcheck main.cpp)
endif()
add_executable(sgdcheck::program ALIAS sgdcheck)
sgdcheck_compile_options(sgdcheck)
target_link_libraries(sgdcheck PRIVATE sgdcheck::cli sgdcheck::properties)
