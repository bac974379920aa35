find_package(benchmark REQUIRED)

add_executable(sgdcheck_bench ensembles.cpp)
sgdcheck_compile_options(sgdcheck_bench)
target_link_libraries(sgdcheck_bench PRIVATE sgdcheck::fixtures benchmark::benchmark)
