# The options of all our own code. Without -ffp-contract=off, instruction sets round differently.
function(sgdcheck_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    $<$<BOOL:${SGDCHECK_WERROR}>:-Werror>)
endfunction()

# Makes the folder `name` the target sgdcheck_<name>, with its headers under <sgdcheck/name/...>.
# Each layer has an include directory of its own, so it sees only the layers that it USES.
function(sgdcheck_layer name type)
  cmake_parse_arguments(PARSE_ARGV 2 layer "" "" USES)
  set(target sgdcheck_${name})
  set(include_dir ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include_dir}/sgdcheck)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${include_dir}/sgdcheck/${name} SYMBOLIC)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${name}/*.cpp)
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
