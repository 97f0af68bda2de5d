add_executable(bench_shapes bench_shapes.c inputs.c)
target_link_libraries(bench_shapes PRIVATE offline PkgConfig::DECODERS)
