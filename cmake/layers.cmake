# The options of all our own code. Without -ffp-contract=off, instruction sets round differently.
function(sgdcheck_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    $<$<BOOL:${SGDCHECK_WERROR}>:-Werror>)
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT SGDCHECK_SANITIZE)
    # Whatever the enclosing project's flags, verdicts must be fast and must notice NaN.
    target_compile_options(${target} PRIVATE -O2 -fno-fast-math)
    target_compile_definitions(${target} PRIVATE NDEBUG)
  endif()
endfunction()

# Makes the folder `name` the target sgdcheck_<name>, with its headers under <sgdcheck/name/...>.
# Each layer has an include directory of its own, so it sees only the layers that it USES.
# A target that is part of a FOLDER takes ONLY some of its sources, and the rest all EXCEPT those.
function(sgdcheck_layer name type)
  cmake_parse_arguments(PARSE_ARGV 2 layer "" FOLDER "ONLY;EXCEPT;USES")
  if(NOT layer_FOLDER)
    set(layer_FOLDER ${name})
  endif()
  set(target sgdcheck_${name})
  set(include_dir ${PROJECT_BINARY_DIR}/include/${layer_FOLDER})
  file(MAKE_DIRECTORY ${include_dir}/sgdcheck)
  set(folder ${PROJECT_SOURCE_DIR}/${layer_FOLDER})
  file(CREATE_LINK ${folder} ${include_dir}/sgdcheck/${layer_FOLDER} SYMBOLIC)

  set(sources ${layer_ONLY})
  if(NOT sources)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(REMOVE_ITEM sources ${layer_EXCEPT})
  endif()
  add_library(${target} ${type} ${sources})
  add_library(sgdcheck::${name} ALIAS ${target})
  if(type STREQUAL INTERFACE)
    set(scope INTERFACE)
  else()
    set(scope PUBLIC)
    sgdcheck_compile_options(${target})
  endif()
  target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${include_dir}>)
  list(TRANSFORM layer_USES PREPEND sgdcheck_)
  target_link_libraries(${target} ${scope} ${layer_USES})
endfunction()
