add_executable(bench_error bench_error.c)
target_link_libraries(bench_error PRIVATE support)
