# Clang compiles the language again, with instrumentation. The rest comes from the engine's archive.
set(clang clang++-16 -std=c++20 -gline-tables-only
          -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
file(GLOB sources CONFIGURE_DEPENDS *.cpp ${PROJECT_SOURCE_DIR}/engine/language/*.cpp)
set(objects "")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_custom_command(OUTPUT ${name}.o DEPENDS ${source} DEPFILE ${name}.d VERBATIM
    COMMAND ${clang} -I${PROJECT_BINARY_DIR}/include/engine -idirafter ${SGDCHECK_ARB_HEADERS} -MD -c ${source} -o ${name}.o)
  list(APPEND objects ${name}.o)
endforeach()

set(fuzzer ${PROJECT_BINARY_DIR}/bin/formula_fuzzer)
add_custom_command(OUTPUT ${fuzzer} DEPENDS ${objects} sgdcheck_engine VERBATIM
  COMMAND ${clang} ${objects} $<TARGET_FILE:sgdcheck_engine> ${SGDCHECK_CALCIUM_LIBRARY}
          ${SGDCHECK_ARB_LIBRARY} ${SGDCHECK_FLINT_LIBRARY} -lmpfr -lgmp -lfmt -o ${fuzzer})
add_custom_target(sgdcheck_fuzzer DEPENDS ${fuzzer})
