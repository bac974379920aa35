# What `cmake --install` installs, and the archives that CPack makes of it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

block()
  foreach(name engine theory optimizers fixtures conformance reports sgdcheck gtest)
    set_target_properties(sgdcheck_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS sgdcheck_${name} EXPORT sgdcheck
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endforeach()
  set_target_properties(sgdcheck PROPERTIES EXPORT_NAME program)
  install(TARGETS sgdcheck EXPORT sgdcheck)

  # Headers that include a third party's are private.
  set(headers ${CMAKE_INSTALL_INCLUDEDIR}/sgdcheck)
  install(DIRECTORY engine theory optimizers fixtures testing DESTINATION ${headers}
          FILES_MATCHING PATTERN *.hpp
          REGEX "/(eigen_bridge|representation|multiprecision|calcium|ball|algebraic|assembler|tile|rows|sample_rows|[a-z]+-inl)\\.hpp$" EXCLUDE)
  list(TRANSFORM report_sources REPLACE "cpp$" hpp OUTPUT_VARIABLE report_headers)
  foreach(header IN LISTS report_headers ITEMS
          ${PROJECT_SOURCE_DIR}/properties/conformance/black_box.hpp
          ${PROJECT_SOURCE_DIR}/properties/conformance/laws.hpp)
    cmake_path(RELATIVE_PATH header BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH folder)
    install(FILES ${header} DESTINATION ${headers}/${folder})
  endforeach()

  set(package ${CMAKE_INSTALL_LIBDIR}/cmake/sgdcheck)
  set(version_file ${PROJECT_BINARY_DIR}/sgdcheck-config-version.cmake)
  write_basic_package_version_file(${version_file} COMPATIBILITY SameMinorVersion)
  install(EXPORT sgdcheck NAMESPACE sgdcheck:: FILE sgdcheck-targets.cmake DESTINATION ${package})
  install(FILES cmake/sgdcheck-config.cmake cmake/linked_dependencies.cmake ${version_file}
          DESTINATION ${package})

  install(FILES python/sgdcheck_optimizer.py DESTINATION ${CMAKE_INSTALL_DATADIR}/sgdcheck)
  install(FILES LICENSE README.md TYPE DOC)
  install(DIRECTORY docs TYPE DOC)
endblock()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The sgdcheck project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libtbb-dev, libfmt-dev, libhwy-dev, librapidcheck-dev, pkgconf, libgmp-dev, libmpfr-dev, libz3-dev, libflint-arb-dev, libcalcium-dev")
include(CPack)
